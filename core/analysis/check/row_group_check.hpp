#pragma once

#include "analysis/check/chunk_check.hpp"
#include "analysis/check/variant_check.hpp"

namespace underlay::check {

/// Checks a row group's chunks in turn, then what only shows between them. Chunks with a fault are passed over.
class RowGroupCheck {
 public:
  /// `decoded` lends its buffers.
  RowGroupCheck(ChunkReaders& readers, uint32_t rowGroup, Findings& findings, DecodedPage& decoded);

  /// False when there is no more to do.
  bool step(Work& work);
  uint64_t bytesDone() const { return bytesDone_ + (chunk_ ? chunk_->bytesDone() : 0); }
  /// One for each column that has a chunk.
  const std::vector<ChunkOutcome>& outcomes() const [[clang::lifetimebound]] { return outcomes_; }

 private:
  void fetchIndexes(Work& work);
  void beginChunk(Work& work);
  void compareNeighbours();
  void beginVariants();

  ChunkReaders& readers_;
  const File& file_;
  uint32_t rowGroup_;
  const RowGroup& group_;
  Findings& findings_;
  DecodedPage& decoded_;
  std::vector<ChunkOutcome> outcomes_;
  /// The columns in the order in which they are read: first the `keys_` that it is sorted by.
  std::vector<uint32_t> order_;
  size_t keys_ = 0;
  size_t next_ = 0;
  bool indexesFetched_ = false;
  bool compared_ = false;
  SortScan sort_;
  std::optional<ChunkCheck> chunk_;
  uint64_t bytesDone_ = 0;
  std::optional<VariantCheck> variants_;
};

}  // namespace underlay::check
