#pragma once

#include "scan/fetcher.hpp"
#include "scan/scanner.hpp"
#include "values/chunk_reader.hpp"

namespace underlay {

/// The rows that satisfy a condition, found a row group at a time with predicate pushdown.
class MatchingRows {
 public:
  /// Only the row groups that hold `rows` are looked at.
  MatchingRows(const File& file, Condition condition, Pruning prune, Span rows);

  PruningState& pruning() [[clang::lifetimebound]] { return pruning_; }
  Pruning prune() const { return prune_; }

  /// The first match at or after `row`, which never goes back. Throws Missing or Pause, and carries on where it
  /// stopped.
  std::optional<uint64_t> from(Work& work, uint64_t row);

 private:
  void verifyPageIndex(Work& work, uint32_t rowGroup);
  std::string contradictionInPages(Work& work, const PageIndex& index);
  void beginScan(Work& work, uint32_t rowGroup);
  void evaluate(Work& work, uint32_t rowGroup);

  PruningState pruning_;
  Pruning prune_;
  Span rowGroups_;
  /// The column of the query, and the page in it, that `verifyPageIndex` has reached.
  size_t verifiedSlots_ = 0;
  uint32_t verifiedPages_ = 0;
  std::optional<ChunkReader> verifying_;
  /// The row groups before it are done with.
  uint32_t rowGroup_;
  bool evaluated_ = false;
  RowBits matches_;
  std::optional<Fetcher> fetcher_;
  std::optional<Scanner> scanner_;
  size_t warningsGiven_ = 0;
};

}  // namespace underlay
