#pragma once

#include <vector>

#include "values/bounds.hpp"

namespace underlay {

/// What the footer says of some chunks of one column, added up.
class ColumnSummary {
 public:
  ColumnSummary(const File& file, const SchemaNode& column) : column(column), file_(file) {}

  void add(const Chunk& chunk);
  /// Unreliable bounds cannot be merged, but those of a single chunk are given as they are stored.
  const Bounds& bounds() const [[clang::lifetimebound]] { return boundedChunks_ == 1 ? firstStored_ : merged_; }
  std::string_view whyNullsUnreliable() const [[clang::lifetimebound]] {
    return nulls ? whyNullCountIsUnreliable(file_, column, *nulls) : "";
  }

  const SchemaNode& column;
  uint64_t storedBytes = 0;
  uint64_t uncompressedBytes = 0;
  uint64_t values = 0;
  /// Ascending.
  std::vector<Codec> codecs;
  /// A bit for each.
  uint32_t encodings = 0;
  bool hasPageIndex = false;
  bool hasBloomFilter = false;
  bool isEncrypted = false;
  /// Absent if any chunk has no count.
  std::optional<uint64_t> nulls = 0;
  std::string_view whyBoundsUnreliable;

 private:
  void widen(std::optional<Bytes>& bound, const std::optional<Bytes>& other, bool isMinimum) const;

  const File& file_;
  uint32_t boundedChunks_ = 0;
  Bounds merged_;
  Bounds firstStored_;
  std::vector<std::shared_ptr<const void>> owners_;
};

}  // namespace underlay
