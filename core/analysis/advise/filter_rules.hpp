#pragma once

#include <cstdint>

namespace underlay::advise {

/// The size that writers give a Bloom filter of this many distinct values, for one false positive in a hundred.
uint64_t bloomFilterBytes(uint64_t distinct);
/// A tenth more than a sampled row group's distinct values, unless nearly all of its `values` are distinct.
inline double valuesToSizeFor(double distinct, double values) {
  return distinct < 0.9 * values ? 1.1 * distinct : values;
}

}  // namespace underlay::advise
