#pragma once

#include "job/subjobs.hpp"
#include "scan/matching_rows.hpp"

namespace underlay {

/// What one subjob of a listing of rows is to do. It answers with `whyPageIndexIsIgnored` as that is at its end.
struct RowAssignment {
  /// Counted in the whole file.
  Span rows;
  std::string whyPageIndexIsIgnored;
};

/// Divides a listing of rows.
class RowSubjobs {
 public:
  /// `matching` is null without a condition. Throws Missing or Pause, and is then made again.
  RowSubjobs(Work& work, const File& file, Span rows, const std::vector<uint32_t>& columns, MatchingRows* matching);

  bool areWorthwhile(const Work& work) const { return subjobs_.areWorthwhile(work, footerBytes_); }
  /// Throws Wait until all have answered.
  void run(Work& work);

 private:
  void divide(const Work& work, const File& file, Span rows, double weightOfRow, const PruningState* pruning,
              Pruning prune);

  uint64_t footerBytes_;
  Subjobs subjobs_;
  /// The rows of each item.
  std::vector<Span> items_;
  std::string whyPageIndexIsIgnored_;
};

}  // namespace underlay
