#pragma once

#include "scan/row_subjobs.hpp"
#include "values/row_reader.hpp"

namespace underlay {

/// The rows that a listing asks for.
struct RowQuery {
  Projection projection = {};
  std::optional<Condition> condition = {};
  /// Without `pageIndex`, pages are also found by walking rather than by the OffsetIndex.
  Pruning prune;
  /// Both count among the rows that match.
  uint64_t offset = 0;
  uint64_t limit = UINT64_MAX;
};

/// Goes through the rows of a RowQuery in order.
class RowSelection {
 public:
  /// In a subjob, it takes only the rows that are assigned to it.
  RowSelection(const Work& work, ChunkReaders& readers, RowQuery query);

  RowReader& reader() [[clang::lifetimebound]] { return reader_; }
  /// The rows that will be read, where no condition decides that.
  std::optional<Span> knownRows() const { return matching_ ? std::nullopt : std::optional(window_); }
  /// Calls `onRow` with `reader()` loaded for each row, or has subjobs do that. Throws Missing or Pause, and carries on
  /// where it stopped.
  void run(Work& work, const std::function<void(uint64_t row)>& onRow);
  /// Adds a cell's fault to the job's. A damaged page spoils many rows, and is reported once.
  void report(Work& work, size_t field, const Fault& fault);

 private:
  void runHere(Work& work, const std::function<void(uint64_t row)>& onRow);
  bool restOfGroupIsLost();
  void skipRestOfGroup(Work& work);

  const File& file_;
  std::optional<RowAssignment> assignment_;
  /// Counted among the rows that match, as `passed_` is.
  Span window_;
  uint64_t limit_;
  /// Null without a condition.
  std::unique_ptr<MatchingRows> matching_;
  uint64_t passed_;
  uint64_t next_;
  RowReader reader_;
  std::optional<RowSubjobs> subjobs_;
  std::vector<std::string> latestFaults_;
};

}  // namespace underlay
