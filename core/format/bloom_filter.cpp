#include "format/bloom_filter.hpp"

#include "format/page_index.hpp"
#include "format/spec/pages.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

constexpr uint64_t kLongestHeader = 4096;

/// Returns the size of the bitset.
int64_t readHeader(Cursor& cursor, BloomFilter& filter) {
  using spec::kBloomFilterHeader;
  int64_t size = 0;
  int standardChoices = 0;
  thrift::readStruct(cursor, [&](thrift::Field field) {
    switch (field.key()) {
      case kBloomFilterHeader["numBytes"]: size = cursor.zigzag(); break;
      case kBloomFilterHeader["algorithm"]:
      case kBloomFilterHeader["hash"]:
      case kBloomFilterHeader["compression"]: standardChoices += thrift::readUnionId(cursor) == 1 ? 1 : 0; break;
      default: return false;
    }
    return true;
  });
  filter.supported = standardChoices == 3;
  return size;
}

BloomFilter readFilter(Work& work, const File& file, const Chunk& chunk, Span guess) {
  const CachedBytes cached =
      work.require(file.source(), guess, Phase::Index, "the header of the Bloom filter of " + chunk.name());
  const uint64_t limit = file.dataSpan().end;
  BloomFilter filter;
  CachedBytes plaintext = cached;
  if (chunk.encrypted()) {
    filter.header = readModuleLayout(cached.cursor(), limit).whole();
    plaintext =
        loadModule(work, file, chunk, filter.header, Module::BloomHeader, paths::bloomFilter(chunk.id) + "/header");
  }
  Cursor cursor = plaintext.cursor();
  const int64_t statedSize = readHeader(cursor, filter);
  if (!chunk.encrypted()) filter.header = cursor.since(guess.start);
  const auto size = static_cast<uint64_t>(statedSize);
  const uint64_t wrapping = chunk.encrypted() ? moduleOverhead() : 0;
  if (statedSize <= 0 || (filter.supported && size % kBloomBlockBytes != 0) ||
      filter.header.end + size + wrapping > limit) {
    throwDamaged("bad-bloom-filter",
                 compared("bytes", statedSize, std::nullopt, "its bitset cannot have {expected} bytes"), filter.header);
  }
  filter.bitset = {filter.header.end, filter.header.end + size + wrapping};
  filter.blockCount = size / kBloomBlockBytes;
  return filter;
}

}  // namespace

Span bloomHeaderGuess(const File& file, const Chunk& chunk) {
  const uint64_t start = chunk.bloomOffset.value_or(0);
  return Span{start, start + std::min<uint64_t>(kBloomHeaderGuess, chunk.bloomLength.value_or(UINT32_MAX))}.clippedTo(
      file.dataSpan());
}

std::optional<BloomFilter> loadBloomFilter(Work& work, const File& file, const Chunk& chunk) {
  if (!chunk.bloomOffset) return std::nullopt;
  const Span guess = bloomHeaderGuess(file, chunk);
  try {
    try {
      return readFilter(work, file, chunk, guess);
    } catch (const Fault& fault) {
      if (fault.code != kTruncated) throw;
      return readFilter(work, file, chunk, Span{guess.start, guess.start + kLongestHeader}.clippedTo(file.dataSpan()));
    }
  } catch (Fault& fault) {
    if (fault.path.empty()) fault.message = format("the Bloom filter of {}: {}", chunk.name(), fault.message);
    throw placed(std::move(fault), paths::bloomFilter(chunk.id));
  }
}

CachedBytes loadBloomBitset(Work& work, const File& file, const Chunk& chunk, const BloomFilter& filter) {
  const std::string path = paths::bloomFilter(chunk.id) + "/bitset";
  CachedBytes bitset = loadModule(work, file, chunk, filter.bitset, Module::BloomBitset, path);
  if (bitset.bytes.size() < filter.blockCount * kBloomBlockBytes) {
    throw makeFault("bad-bloom-filter",
                    compared("bytes", filter.blockCount * kBloomBlockBytes, bitset.bytes.size(),
                             "the Bloom filter of {} is shorter than its header says", chunk.name()),
                    filter.bitset, paths::bloomFilter(chunk.id));
  }
  return bitset;
}

}  // namespace underlay
