#pragma once

#include "scan/fetcher.hpp"
#include "scan/scanner.hpp"

namespace underlay {

/// The rows that satisfy a condition, found a row group at a time with every kind of pruning.
class MatchingRows {
 public:
  MatchingRows(const File& file, Condition condition);

  /// The first match at or after `row`, which never goes back. Throws Missing or Pause, and carries on where it
  /// stopped.
  std::optional<uint64_t> from(uint64_t row);

 private:
  void evaluate(uint32_t rowGroup);

  PruningState pruning_;
  /// The row groups before it are done with.
  uint32_t rowGroup_ = 0;
  bool evaluated_ = false;
  RowBits matches_;
  std::optional<Fetcher> fetcher_;
  std::optional<Scanner> scanner_;
  size_t warningsGiven_ = 0;
};

}  // namespace underlay
