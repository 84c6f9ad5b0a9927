#pragma once

#include "format/bloom_filter.hpp"

namespace underlay {

struct BloomFill {
  uint64_t bitsSet = 0;
  /// The share of absent values that pass.
  double falsePositiveRate = 0;
};

/// Of whole blocks. Hashes spread evenly over a filter's blocks, so some stand for all.
BloomFill measureBloomFill(Bytes blocks);

}  // namespace underlay
