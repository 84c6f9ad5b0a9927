#pragma once

#include <array>

#include "format/file.hpp"

namespace underlay {

inline constexpr uint64_t kBloomBlockBytes = 32;
inline constexpr size_t kBloomBlockWords = 8;
/// Enough for the header of every known writer, encrypted or not, when the footer gives no length.
inline constexpr uint64_t kBloomHeaderGuess = 64;

/// A split-block Bloom filter's place. When its chunk is encrypted, the spans are those of the two modules.
struct BloomFilter {
  Span header;
  Span bitset;
  /// Of the plaintext bitset.
  uint64_t blockCount = 0;
  /// False when the algorithm, hash or compression is not the one that the specification defines.
  bool supported = false;
};

/// The bytes that loadBloomFilter reads, for a chunk that has a filter.
Span bloomHeaderGuess(const File& file, const Chunk& chunk);
/// Reads the header alone; nothing when the chunk has no filter. Throws Missing, or a Fault with its path set.
std::optional<BloomFilter> loadBloomFilter(Work& work, const File& file, const Chunk& chunk);
/// The whole plaintext bitset.
CachedBytes loadBloomBitset(Work& work, const File& file, const Chunk& chunk, const BloomFilter& filter);

/// The block that a value's hash falls in, and the bit that it sets in each of that block's eight words.
struct BloomProbe {
  uint64_t block = 0;
  uint32_t key = 0;

  BloomProbe(uint64_t hash, uint64_t blockCount)
      : block((hash >> 32) * blockCount >> 32), key(static_cast<uint32_t>(hash)) {}
  uint32_t bitIn(size_t word) const {
    static constexpr std::array<uint32_t, kBloomBlockWords> kSalts{0x47b6137bU, 0x44974d91U, 0x8824ad5bU, 0xa2b7289dU,
                                                                   0x705495c7U, 0x2df1424bU, 0x9efc4947U, 0x5c6bfb31U};
    return key * kSalts[word] >> 27;
  }
  bool isSet(const uint8_t* blockBytes, size_t word) const {
    return (load<uint32_t>(blockBytes + word * 4) >> bitIn(word) & 1) != 0;
  }
  /// False means that the value is certainly absent.
  bool mayBeIn(const uint8_t* blockBytes) const {
    // Leaving early also keeps this out of vectors, which in WebAssembly cannot shift each lane by its own count.
    for (size_t word = 0; word < kBloomBlockWords; ++word) {
      if (!isSet(blockBytes, word)) return false;
    }
    return true;
  }
};

}  // namespace underlay
