#pragma once

#include "analysis/advise/advice.hpp"
#include "simulate/planner.hpp"

namespace underlay::advise {

/// Samples a file and applies every rule to it.
class Adviser {
 public:
  Adviser(const File& file, Query query);

  /// The advice, most important first. Resumes after a Missing or a Pause.
  std::vector<Advice> advise(Work& work, const FooterTotals& totals);
  /// After `advise`: the large columns whose values were not sampled.
  Columns unseen() const { return sampler_->unseen(); }

 private:
  void applyRules(Work& work, Review& review);

  const File& file_;
  /// Only for a query with a condition.
  std::optional<Planner> planner_;
  std::optional<Sampler> sampler_;
};

}  // namespace underlay::advise
