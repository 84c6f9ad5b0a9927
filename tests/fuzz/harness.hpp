#pragma once

#include "support/decoding.hpp"
#include "targets.hpp"

// An input is a few bytes that stand in for the page header, then the bytes to decode.
namespace underlay::testing {

/// Enough for several blocks of any encoding, and few enough to keep runs quick.
inline constexpr uint32_t kFuzzedCounts = 1024;

/// A byte for the type, one for the type's length, and two for the count.
inline void fuzzValues(Encoding encoding, Bytes input, const Batch* dictionary = nullptr) {
  if (input.size() < 4) return;
  valuesOf({.encoding = encoding,
            .type = static_cast<PhysicalType>(input[0] % 8),
            .typeLength = input[1],
            .count = load<uint16_t>(&input[2]) % kFuzzedCounts,
            .dictionary = dictionary,
            .previousValue = asBytes("the last value of the page before")},
           input.subspan(4));
}

/// A byte that says whether a length comes first, one for the maximum, and two for the count.
inline void fuzzLevels(Encoding encoding, Bytes input) {
  if (input.size() < 4 || input[1] == 0) return;
  levelsOf({encoding, input[1], load<uint16_t>(&input[2]) % kFuzzedCounts, input[0] % 2 == 1}, input.subspan(4));
}

}  // namespace underlay::testing
