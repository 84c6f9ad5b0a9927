#pragma once

#include "encoding/batch.hpp"
#include "format/schema.hpp"

namespace underlay::advise {

/// What the non-null values of one page are like, and what they would take in other encodings.
struct ValueTraits {
  uint64_t count = 0;
  uint64_t distinct = 0;
  uint64_t distinctInFirstHalf = 0;
  /// The number of runs of equal values.
  uint64_t runs = 0;
  /// Values that are less than the one before: none if they are sorted, about half if they are shuffled.
  uint64_t descents = 0;
  uint64_t plainBytes = 0;
  /// As DELTA_BINARY_PACKED or DELTA_BYTE_ARRAY, before compression; 0 for a type that has neither.
  uint64_t deltaBytes = 0;
  /// Floats as BYTE_STREAM_SPLIT, with each stream coded at its entropy; 0 for other types.
  uint64_t splitBytes = 0;
};

ValueTraits traitsOf(const SchemaNode& column, const Batch& values);

/// How many different values are among `draws` made evenly from `choices`.
double expectedDistinct(double choices, double draws);
/// The inverse: the number of choices from which `draws` would give `distinct` values.
double likelyChoices(double distinct, double draws);

}  // namespace underlay::advise
