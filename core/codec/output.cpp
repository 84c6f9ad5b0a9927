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
  throwDamaged("decompression",
               compared("bytes", declared, std::nullopt, "it gives more than the {expected:byte} declared"), span);
}

void throwWrongSize(uint64_t produced, uint64_t declared, Span span) {
  throwDamaged("decompression",
               compared("bytes", declared, produced, "it gives {actual:byte}, not the {expected:,} declared"), span);
}

}  // namespace underlay
