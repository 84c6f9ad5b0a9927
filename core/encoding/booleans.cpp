#include "encoding/decoders.hpp"
#include "encoding/hybrid.hpp"

namespace underlay {

template <class Observer>
void decodePlainBooleans(const ValueSection& section, Cursor& cursor, Batch& out, Observer& observer) {
  if (section.count == 0) return;
  const uint64_t start = cursor.position();
  const Bytes packed = takePacked(cursor, 1, section.count, section.count);
  unpackBits(packed, 1, section.count, reserveFixed(section.count, out, cursor.since(start)));
  observer.note({.name = "packed",
                 .shape = Shape::Packed,
                 .holds = Holds::Value,
                 .bits = 1,
                 .span = cursor.since(start),
                 .count = section.count,
                 .meaning = "One bit a boolean, from each byte's lowest bit up."});
}

template <class Observer>
void decodeRleBooleans(const ValueSection& section, Cursor& cursor, Batch& out, Observer& observer) {
  const Cursor bytes = takePrefixedRuns(cursor, observer);
  const Runs runs{Holds::Value, 1, section.count, 1};
  expectRuns(runs, bytes);
  decodeRunSection(runs, bytes, reserveFixed(section.count, out, bytes.restSpan()), observer);
}

UNDERLAY_INSTANTIATE_DECODER(decodePlainBooleans);
UNDERLAY_INSTANTIATE_DECODER(decodeRleBooleans);

}  // namespace underlay
