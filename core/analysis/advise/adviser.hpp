#pragma once

#include "analysis/advise/decision.hpp"

namespace underlay::advise {

struct AdviserOptions {
  Reader reader;
  trial::WriterName writer = trial::WriterName::Pyarrow;
  /// Without trials, only the footer and a few page headers are read, and there is no plan.
  bool runsTrials = true;
  /// For a what-if table: every codec is tried, at this size of row groups. 0 is the present size.
  std::optional<uint64_t> exhaustiveGroupRows = {};
};

/// Applies the rules to a file's metadata, runs the trials, and decides on a plan.
class Adviser {
 public:
  Adviser(const File& file, Query query, AdviserOptions options);

  /// Resumes after a Missing or a Pause. The other methods come after it.
  void complete(Work& work, const FooterTotals& totals);

  /// Its advice is ranked, the most important first.
  const Review& review() const [[clang::lifetimebound]] { return *review_; }
  /// These two are null where no trial was run.
  const Study* study() const [[clang::lifetimebound]] { return study_ ? &*study_ : nullptr; }
  const Decision* decision() const [[clang::lifetimebound]] { return decision_ ? &*decision_ : nullptr; }
  const Query& query() [[clang::lifetimebound]] { return planner_.pruning().query(); }
  const Reader& reader() const [[clang::lifetimebound]] { return options_.reader; }
  /// The simulated read of the file as it is.
  const Plan& presentRead() const [[clang::lifetimebound]] { return present_; }
  /// The columns that take a fiftieth of the file or more, but whose values were not tried.
  Columns unseen() const;

 private:
  std::vector<uint64_t> groupRowsToTry();
  void settlePresentRead(Work& work);

  const File& file_;
  AdviserOptions options_;
  Planner planner_;
  std::optional<Sampler> sampler_;
  std::optional<Review> review_;
  std::optional<Study> study_;
  std::optional<Decision> decision_;
  Plan present_;
};

}  // namespace underlay::advise
