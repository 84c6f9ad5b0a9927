#pragma once

#include <vector>

#include "bytes/span.hpp"
#include "format/enums.hpp"

// Encoders of a page's levels and values. Each appends to `out`.
namespace underlay::trial {

using Encoded = std::vector<uint8_t>;

/// Where writers differ in how they lay out the same encoding. The defaults are parquet-java's.
struct Dialect {
  /// The RLE / bit-packed hybrid: the shortest run, and how many values are packed before a run is looked for again.
  uint32_t shortestRun = 8;
  uint32_t packedStep = 8;
  uint32_t longestPacked = 504;
  /// DELTA_BINARY_PACKED of 64-bit integers. Narrower ones use `narrowDeltaBlock`.
  uint32_t deltaBlock = 128;
  uint32_t narrowDeltaBlock = 128;
  uint32_t miniblocks = 4;
};

void encodeHybrid(std::span<const uint32_t> numbers, unsigned bits, const Dialect& dialect, Encoded& out);
/// With the length that a version 1 page puts first.
void encodeLevels(std::span<const uint32_t> levels, uint8_t maxLevel, const Dialect& dialect, Encoded& out);
/// Of values in their PLAIN form, in an encoding that suits their type and is not a dictionary's.
void encodeValues(Encoding encoding, PhysicalType type, std::span<const Bytes> values, const Dialect& dialect,
                  Encoded& out);

}  // namespace underlay::trial
