#include "codec/output.hpp"

#include "bytes/fault.hpp"
#include "text/format.hpp"

namespace underlay {

void throwBadStream(std::string reason, Span span) { throwDamaged("decompression", std::move(reason), span); }

void throwBadDistance(uint64_t distance, uint64_t produced, Span span) {
  throwBadStream(format("the copy at offset {} reaches {} back, with {} written so far", span.start,
                        plural(distance, "byte"), grouped(produced)),
                 span);
}

void throwTooMuchOutput(uint64_t declared, Span span) {
  throwBadStream(format("it gives more than the {} declared", plural(declared, "byte")), span);
}

void throwWrongSize(uint64_t produced, uint64_t declared, Span span) {
  throwBadStream(format("it gives {}, not the {} declared", plural(produced, "byte"), grouped(declared)), span);
}

}  // namespace underlay
