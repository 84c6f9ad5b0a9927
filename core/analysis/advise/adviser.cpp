#include "analysis/advise/adviser.hpp"

#include "simulate/duckdb_buffers.hpp"
#include "trial/host.hpp"

namespace underlay::advise {
namespace {

/// For a condition. DuckDB rounds a row group up to a multiple of 2,048 rows, which these are.
constexpr uint64_t kGroupRowsForReading[] = {2048, 10'240, 51'200, 102'400, 1'048'576};
/// Shorter row groups are tried only if their rows are so wide that they still hold this many bytes.
constexpr uint64_t kShortGroupRows = 50'000;
constexpr double kSmallestGroupBytes = 2e6;
/// More chunks would make a footer of megabytes.
constexpr double kMaxChunks = 30'000;

}  // namespace

Adviser::Adviser(const File& file, Query query, AdviserOptions options)
    : file_(file), options_(options), planner_(file, std::move(query)) {}

std::vector<uint64_t> Adviser::groupRowsToTry() {
  const uint64_t present = review_->largestGroupRows();
  if (const auto asked = options_.exhaustiveGroupRows) return {*asked > 0 ? *asked : present};
  std::vector<uint64_t> sizes{review_->wishes.groupRows.value_or(present)};
  const uint64_t usual = usualGroupRows(*review_);
  const auto consider = [&](uint64_t rows) {
    const double ratio = real(std::min(rows, file_.numRows())) / real(std::min(sizes[0], file_.numRows()));
    if (ratio < 0.8 || ratio > 1.25) sizes.push_back(rows);
  };
  if (!query().condition) {
    if (usual > sizes[0]) consider(usual);
    return sizes;
  }
  for (const uint64_t rows : kGroupRowsForReading) {
    const double groups = real(file_.numRows()) / real(rows);
    const bool isTooSmall = (rows < kShortGroupRows && real(review_->size()) / groups < kSmallestGroupBytes) ||
                            groups * real(file_.schema().columns().size()) > kMaxChunks;
    if (!isTooSmall && rows < std::min(sizes[0], file_.numRows()) && sizes.size() < 3) consider(rows);
  }
  return sizes;
}

/// DuckDB's read depends on the values, which are known only now.
void Adviser::settlePresentRead(Work& work) {
  Strategy strategy = reader().preset.strategy;
  if (!strategy.asDuckDb || !hasFirstFilter(query())) return;
  options_.reader.assumesMatches = !study_->passingRowGroups();
  if (reader().assumesMatches) return;
  const PruningState& pruning = planner_.pruning();
  std::vector<RequestedRange> chunks;
  for (const uint32_t rowGroup : *study_->passingRowGroups()) {
    if (!pruning.candidates(rowGroup, strategy.prune).empty())
      pruning.requestOtherColumns(rowGroup, false, [](Span) { return true; }, chunks);
  }
  const Matched matched{.chunks = sortedRanges(std::move(chunks)), .pages = {}};
  strategy.conditionFirst = true;
  present_ = planner_.plan(work, strategy, Network{}, Planner::Stage::Data, &matched);
}

void Adviser::complete(Work& work, const FooterTotals& totals) {
  if (!sampler_) sampler_.emplace(file_, totals);
  const std::vector<ColumnSample>& samples = sampler_->complete(work);
  // A file without pages, such as a summary of others, has no layout to judge.
  const bool hasPages = !samples.empty() && file_.numRows() > 0;
  if (!review_) {
    Review& review = review_.emplace(file_, totals, samples);
    if (hasPages) {
      for (const auto rule : {adviseOnRowGroups, adviseOnPages, adviseOnStatistics, adviseOnFooter, adviseOnCompression,
                              adviseOnBloomFilters})
        rule(review);
      if (!query().condition) adviseOnPageIndex(review);
    }
  }
  if (hasPages && options_.runsTrials && trial::host.compress != nullptr) {
    if (!study_) {
      planner_.pruning().loadFooter(work);
      present_ = planner_.plan(work, reader().preset.strategy, Network{});
      study_.emplace(file_, totals, planner_,
                     StudyOptions{.writer = trial::modelOf(options_.writer),
                                  .groupRows = groupRowsToTry(),
                                  .isExhaustive = options_.exhaustiveGroupRows.has_value(),
                                  .isReadBySpark = reader().preset.name == "parquet-java"});
    }
    study_->complete(work);
    settlePresentRead(work);
    Decision& decision = decision_.emplace(decide(*review_, *study_, query(), reader()));
    adviseOnLayout(*review_, *study_, decision, planner_.pruning(), reader(), present_);
    adviseOnStorage(*review_, *study_, decision);
  }
  review_->rank();
  if (const std::optional<Condition>& condition = query().condition)
    work.warnings.insert(work.warnings.end(), condition->warnings.begin(), condition->warnings.end());
}

Columns Adviser::unseen() const {
  Columns columns;
  for (uint32_t column = 0; study_ && column < file_.schema().columns().size(); ++column) {
    const bool matters = review_->column(column).stored >= file_.source().size / 50;
    if (matters && study_->arrangements()[0].columns[column].outcomes.empty()) columns.push_back(column);
  }
  return columns;
}

}  // namespace underlay::advise
