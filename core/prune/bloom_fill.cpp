#include "prune/bloom_fill.hpp"

#include <bit>

namespace underlay {

BloomFill measureBloomFill(Bytes blocks) {
  BloomFill fill;
  const size_t count = blocks.size() / kBloomBlockBytes;
  for (size_t block = 0; block < count; ++block) {
    // An absent value passes when its bit in each of its block's eight words happens to be set.
    double passing = 1;
    for (size_t word = 0; word < kBloomBlockWords; ++word) {
      const int set = std::popcount(load<uint32_t>(&blocks[block * kBloomBlockBytes + word * 4]));
      fill.bitsSet += static_cast<uint64_t>(set);
      passing *= set / 32.0;
    }
    fill.falsePositiveRate += passing / static_cast<double>(count);
  }
  return fill;
}

}  // namespace underlay
