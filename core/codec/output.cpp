#include "codec/output.hpp"

#include "bytes/fault.hpp"
#include "bytes/text.hpp"

namespace underlay {

void throwBadStream(std::string reason, Span span) { throwDamaged("decompression", std::move(reason), span); }

void throwBadDistance(uint64_t distance, uint64_t produced, Span span) {
  throwBadStream(text("the copy at offset {} reaches {} back, with {} written so far", span.start,
                      counted(distance, "byte"), grouped(produced)),
                 span);
}

void throwTooMuchOutput(uint64_t declared, Span span) {
  throwBadStream(text("it gives more than the {} declared", counted(declared, "byte")), span);
}

void throwWrongSize(uint64_t produced, uint64_t declared, Span span) {
  throwBadStream(text("it gives {}, not the {} declared", counted(produced, "byte"), grouped(declared)), span);
}

}  // namespace underlay
