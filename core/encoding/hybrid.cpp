#include "encoding/hybrid.hpp"

#include "encoding/faults.hpp"
#include "text/format.hpp"

namespace underlay {

void throwItemTooLarge(Runs runs, uint32_t item, uint32_t index, Span span) {
  if (runs.holds == Holds::Level) {
    throwDamaged("bad-level",
                 compared("level", runs.max, item,
                          "level {:,} of the page is {actual}, above the column's maximum of {expected}", index),
                 span);
  }
  if (runs.holds == Holds::Index) {
    throwDamaged("bad-dictionary-index",
                 compared("index", runs.max, item,
                          "value {:,} of the page has index {actual:,}, but the dictionary has {:entry|entries}", index,
                          uint64_t{runs.max} + 1),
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
