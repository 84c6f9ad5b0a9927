#pragma once

#include "encoding/page_decoder.hpp"

namespace underlay::recover {

/// What a column's values are like, in a few measures that depend little on how many rows a page has. Chunks of one
/// column have similar profiles, also in different files. It is plain data, to be passed from a sibling's session.
struct ColumnProfile {
  enum Measure : uint8_t {
    NullShare,
    /// This and the next three are binary logarithms.
    EntriesPerRow,
    /// The chance that two values are equal.
    Repetition,
    /// Of a number; of the length of a byte array.
    Magnitude,
    /// The difference between neighbours.
    Step,
    /// 1 if the values only rise, -1 if they only fall.
    Trend,
    /// Of numbers: negative, whole, even. Of bytes: digits, capitals, small letters.
    FirstShare,
    SecondShare,
    ThirdShare,
    Count,
  };

  ColumnProfile() = default;
  ColumnProfile(const SchemaNode& column, const DecodedPage& page);

  bool isKnown() const { return entries > 0; }
  /// With one value or none, many columns look alike.
  bool isVaried() const { return sampled > 1 && measures[Repetition] < -0.1F; }

  /// The physical type and the levels, which must be equal for two chunks to be of one column.
  uint32_t shape = 0;
  uint32_t entries = 0;
  uint32_t sampled = 0;
  /// A boolean, as wide as the other members so that there is no padding.
  uint32_t isNumeric = 0;
  std::array<float, Count> measures{};
};

/// 0 for profiles that differ only by chance, or if one is unknown; about 1 for each twofold difference or so.
float distance(const ColumnProfile& a, const ColumnProfile& b);

/// Whether the numbers differ as they do in another unit, or when their bits are read as another type.
bool differsInScale(const ColumnProfile& a, const ColumnProfile& b);

}  // namespace underlay::recover
