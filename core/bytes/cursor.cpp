#include "bytes/cursor.hpp"

#include "bytes/text.hpp"

namespace underlay {

void Cursor::throwTruncated(uint64_t wanted, Span rest) {
  throwDamaged(kTruncated,
               text("the bytes end early: {} wanted at offset {}, and {} left", counted(wanted, "byte"), rest.start,
                    grouped(rest.size())),
               rest);
}

void Cursor::throwLongVarint(uint64_t end) {
  throwDamaged("bad-varint", text("the varint at offset {} runs past ten bytes", end - 10), Span{end - 10, end});
}

}  // namespace underlay
