#include "analysis/advise/adviser.hpp"

#include "analysis/advise/query_rules.hpp"

namespace underlay::advise {

Adviser::Adviser(const File& file, Query query) : file_(file) {
  if (query.condition) planner_.emplace(file, std::move(query));
}

std::vector<Advice> Adviser::advise(Work& work, const FooterTotals& totals) {
  const Condition* condition = planner_ ? &*planner_->pruning().query().condition : nullptr;
  if (!sampler_) sampler_.emplace(file_, totals, condition);
  Review review{file_, totals, sampler_->complete(work)};
  if (planner_) prepareQuery(work, *planner_);
  // A file without pages, such as a summary of others, has no layout to judge.
  if (!review.samples.empty() && file_.numRows() > 0) applyRules(work, review);
  if (condition != nullptr) {
    std::vector<std::string>& warnings = work.warnings;
    warnings.insert(warnings.end(), condition->warnings.begin(), condition->warnings.end());
  }
  return std::move(review.advice);
}

void Adviser::applyRules(Work& work, Review& review) {
  adviseOnRowGroups(review);
  adviseOnPages(review);
  adviseOnStatistics(review);
  adviseOnFooter(review);
  adviseOnEncodings(review);
  adviseOnCompression(review);
  adviseOnBloomFilters(review);
  if (planner_) {
    adviseOnQuery(work, review, *planner_, Network{});
  } else {
    adviseOnPageIndex(review);
  }
  review.rank();
}

}  // namespace underlay::advise
