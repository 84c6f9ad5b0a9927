#include "encoding/hybrid.hpp"

#include "encoding/faults.hpp"
#include "text/format.hpp"

namespace underlay {

void throwItemTooLarge(Runs runs, uint32_t item, uint32_t index, Span span) {
  if (runs.holds == Holds::Level) {
    throwDamaged("bad-level",
                 format("level {} of the page is {}, above the column's maximum of {}", grouped(index), item, runs.max),
                 span);
  }
  if (runs.holds == Holds::Index) {
    throwDamaged("bad-dictionary-index",
                 format("value {} of the page has index {}, but the dictionary has {}", grouped(index), grouped(item),
                        plural(uint64_t{runs.max} + 1, "entry", "entries")),
                 span);
  }
  throwBadEncoding(format("boolean {} of the page is {}, not 0 or 1", grouped(index), item), span);
}

void throwRunTooLong(Span header) {
  throwBadEncoding(format("the run at offset {} is longer than the format allows", header.start), header);
}

void countRuns(Runs runs, Cursor cursor) {
  const unsigned itemBytes = runs.holds == Holds::Index ? (runs.bits + 7) / 8 : 1;
  for (uint64_t left = runs.count; left > 0;) {
    const uint64_t header = std::min<uint64_t>(cursor.varint(), UINT32_MAX);
    const bool isPacked = (header & 1) != 0;
    const uint64_t length = isPacked ? (header >> 1) * 8 : header >> 1;
    const uint64_t count = std::min(length, left);
    if (isPacked) {
      takePacked(cursor, runs.bits, count, length);
    } else {
      cursor.take(itemBytes);
    }
    left -= count;
  }
}

}  // namespace underlay
