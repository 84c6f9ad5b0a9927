#pragma once

#include "bytes/span_set.hpp"
#include "simulate/contents.hpp"
#include "simulate/planner.hpp"

namespace underlay {

/// What one real request brought. Each of its bytes is in one of the five counts, the first that applies.
struct AttributedRead {
  Phase phase = Phase::Data;
  Reason reason = {};
  /// An earlier request had brought them.
  uint64_t repeated = 0;
  /// The footer, the indexes that prune the query, and the pages that those leave.
  uint64_t needed = 0;
  /// The query's columns, where statistics, or else Bloom filters, or else the page index rule the rows out.
  std::array<uint64_t, 3> unpruned = {};
  /// Between two ranges of the last two kinds.
  uint64_t gap = 0;
  uint64_t unasked = 0;

  uint64_t gapCount = 0;
  /// Those of `repeated` that came with the footer.
  uint64_t repeatedFromTail = 0;
  bool beginsFooter = false;
  /// It stops where no reader of Parquet would, and past what was of use.
  bool readsAhead = false;
};

/// Sets real requests, in the order in which they were made, against what a query needs.
class Attribution {
 public:
  /// `planner` must outlive it. With `isRuledOut`, its query has no condition, since the file's partition fails that.
  Attribution(Planner& planner, bool isRuledOut)
      : planner_(planner), isRuledOut_(isRuledOut), contents_(planner.pruning().file()) {}

  /// Comes first. Throws Missing or Pause, and carries on where it stopped.
  void load(Work& work);
  /// `span` is in the file, and not empty.
  AttributedRead add(Work& work, Span span);

 private:
  void split(Span span, AttributedRead& read) const;

  Planner& planner_;
  bool isRuledOut_;
  FileContents contents_;
  /// What a reader fetches with all pruning, and then with one mechanism fewer at a time. Each includes those before.
  std::vector<SpanSet> wanted_;
  SpanSet seen_;
  SpanSet tails_;
  /// The end of the latest request from each offset.
  std::map<uint64_t, uint64_t> endByStart_;
};

}  // namespace underlay
