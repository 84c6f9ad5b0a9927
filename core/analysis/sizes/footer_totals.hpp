#pragma once

#include "analysis/sizes/breakdown.hpp"
#include "format/chunk_extent.hpp"
#include "structure/layout.hpp"

namespace underlay {

/// What the footer says of one column, added up over its chunks.
struct ColumnTotals {
  /// Chunks that have pages in this file; and of those, how many have each feature.
  uint32_t chunks = 0;
  uint32_t withDictionary = 0;
  uint32_t fellBack = 0;
  uint32_t withStatistics = 0;
  uint32_t withPageIndex = 0;
  uint32_t withBloomFilter = 0;
  uint32_t encrypted = 0;
  /// The row group of the chunk with the most values.
  uint32_t fullestGroup = 0;
  uint64_t maxValues = 0;

  /// Nulls included.
  uint64_t values = 0;
  /// The size of the pages, with their headers.
  uint64_t stored = 0;
  uint64_t uncompressed = 0;
  uint64_t statisticsBytes = 0;
  /// 0 when the writer gave no encoding_stats.
  uint64_t dataPages = 0;
  /// Bit n stands for codec n, or for encoding n of the values.
  uint32_t codecs = 0;
  uint32_t encodings = 0;

  /// The latest in the format, where the chunks' codecs differ.
  Codec mainCodec() const;
  /// A dictionary if most chunks have one, even if it falls back.
  Encoding mainEncoding() const;
  bool compressed() const { return codecs > 1; }
  bool uses(Codec codec) const { return (codecs >> static_cast<uint32_t>(codec) & 1) != 0; }
};

/// "SNAPPY", "RLE_DICTIONARY, PLAIN"; empty for none.
std::string codecNames(uint32_t codecs);
std::string encodingNames(uint32_t encodings);

/// All that the footer alone tells of where a file's bytes went.
class FooterTotals {
 public:
  /// Resumes after a Missing or a Pause, and does nothing once it is complete.
  void complete(Work& work, const File& file, Layout& layout);

  const std::vector<ColumnTotals>& columns() const [[clang::lifetimebound]] { return columns_; }
  const Sizes& sizes() const [[clang::lifetimebound]] { return sizes_; }
  /// The same without the chunks' pages, for a walk to fill in.
  Sizes sizesAroundPages() const;
  /// The footer's bytes that are the structs of the row groups, with their chunks.
  uint64_t rowGroupBytes() const { return rowGroupBytes_; }
  /// Whether reading every page is quick enough to be done by default.
  bool pagesAreCheap(const File& file) const;

 private:
  /// What is needed of a chunk to divide its region.
  struct ChunkOutline {
    uint32_t dictionaryBytes = 0;
    bool compressed = false;
    bool locked = false;
  };

  void visit(const File& file, const Chunk& chunk);
  void addFrame(const File& file);
  void addPages(const File& file, const Region& region);

  size_t nextGroup_ = 0;
  bool complete_ = false;
  /// Without its key, a column under an encrypted footer does not say where its pages are.
  bool hasHiddenChunks_ = false;
  std::vector<ColumnTotals> columns_;
  std::vector<ChunkOutline> outlines_;
  uint64_t rowGroupBytes_ = 0;
  Breakdown fileAroundPages_;
  Sizes sizes_;
};

}  // namespace underlay
