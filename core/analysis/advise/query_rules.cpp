#include "analysis/advise/query_rules.hpp"

#include <cmath>
#include <utility>

#include "analysis/advise/filter_rules.hpp"
#include "analysis/advise/forecast.hpp"
#include "analysis/advise/remedies.hpp"
#include "simulate/presets.hpp"
#include "text/format.hpp"
#include "values/value_text.hpp"

namespace underlay::advise {
namespace {

using Measure = Estimate::Measure;

constexpr Pruning kByFooterAndFilters{true, true, false};
constexpr uint64_t kMinFile = 16'000;
constexpr uint64_t kMinPagesToSkip = 4;

/// Ascending or descending, with at most 2% of the values out of order.
bool isSorted(const ValueTraits& values) {
  return values.count > 1 &&
         (values.descents <= values.runs / 50 || values.descents >= values.runs - 1 - values.runs / 50);
}

bool hasPagesToSkip(const Review& review, uint32_t column) {
  return review.dataPagesOf(column) >= kMinPagesToSkip * review.column(column).chunks;
}

void addPageIndexAdvice(Review& review, uint32_t column, const std::string& premise, double weight) {
  const ColumnTotals& counts = review.column(column);
  Advice& advice = review.add(
      "no-page-index", "There is no page index",
      format("{}, but without a page index a reader takes whole chunks, where it could take single pages. Spark, "
             "Trino and DataFusion use one; pyarrow and DuckDB do not.",
             premise),
      weight);
  advice.columns = {column};
  advice.evidence.push_back({format("A chunk of {} has about {}, and no offset_index_offset", review.nameOf(column),
                                    plural(review.dataPagesOf(column) / counts.chunks, "page")),
                             paths::chunkInFooter({counts.fullestGroup, column})});
  advice.remedies = remedies::pageIndex();
}

/// The advice for one column of a condition.
class ColumnAdviser {
 public:
  ColumnAdviser(Review& review, Planner& planner, const Network& network, const std::vector<uint32_t>& kept,
                const ColumnSample& sample)
      : review_(review),
        planner_(planner),
        network_(network),
        kept_(kept),
        sample_(sample),
        column_(sample.chunk.column),
        node_(review.file.schema().column(column_)),
        name_(review.nameOf(column_)) {
    for (const Predicate& predicate : planner.pruning().query().condition->predicates) {
      if (predicate.column != &node_) continue;
      sought_ += predicate.soughtValues().size();
      filterWouldAnswer_ &= whyBloomCannotAnswer(predicate).empty();
    }
  }

  void run(Work& work) {
    if (sample_.passingShare > 0.5 && !isSorted(sample_.values)) return;
    const bool sortsPages = !adviseSortingGroups(work) && adviseSortingPages();
    adviseBloomFilter(work);
    const bool lacksIndex = review_.column(column_).withPageIndex == 0 && hasPagesToSkip(review_, column_);
    const bool isSelective = kept_.size() <= 2 || sought_ > 0;
    if (!lacksIndex || !(sortsPages || (isSorted(sample_.values) && isSelective))) return;
    if (std::ranges::contains(review_.advice, "no-page-index", &Advice::code)) return;
    addPageIndexAdvice(review_, column_,
                       sortsPages ? format("Sorting by {} would put the matches in a few pages", name_)
                                  : format("The values of {} are in order", name_),
                       0.4);
  }

 private:
  Bounds boundsIn(uint32_t group) const {
    const Chunk chunk = review_.file.chunk({group, column_});
    return chunk.fault || chunk.encrypted()
               ? Bounds{}
               : trustedBounds(review_.file, node_, readStatistics(chunk.statistics), &chunk);
  }

  /// How many of the kept row groups share values with the one before.
  size_t overlaps() const {
    const Order order = orderOf(node_);
    size_t count = 0;
    Bounds previous;
    for (const uint32_t group : kept_) {
      const Bounds bounds = boundsIn(group);
      if (!bounds.min || !bounds.max) continue;
      if (previous.min && compare(order, *bounds.min, *previous.max) < 0 &&
          compare(order, *previous.min, *bounds.max) < 0)
        ++count;
      previous = bounds;
    }
    return count;
  }

  /// Simulates an engine's read as it is, and with `groups` row groups left after fetching `filterBytes` for each.
  void estimateRead(Work& work, Advice& advice, const char* engine, size_t groups, uint64_t filterBytes) const {
    // Any saving in a file that one tail can hold is of bytes that the engine fetches twice.
    constexpr uint64_t kUsualTail = 64 << 10;
    if (review_.size() <= kUsualTail) return;
    const Preset preset = findPreset(engine, review_.size());
    const Plan before = planner_.plan(work, preset.strategy, network_);
    Plan after = planner_.plan(work, preset.strategy, network_, Planner::Stage::Footer);
    std::vector<RequestedRange> filters;
    std::vector<RequestedRange> chunks;
    for (size_t at = 0; at < kept_.size(); ++at) {
      // Filters that are not there yet are given a place past the file's end.
      const uint64_t start = review_.size() + at * filterBytes;
      if (filterBytes > 0)
        filters.push_back({{start, start + filterBytes}, RequestedRange::Kind::BloomFilter, {kept_[at], column_}});
      if (at >= groups) continue;
      for (const Span span : planner_.pruning().groups()[kept_[at]].chunks) {
        if (!span.empty()) chunks.push_back({span, RequestedRange::Kind::Chunk, {kept_[at], column_}});
      }
    }
    after.addRound(Phase::Index, sortedRanges(std::move(filters)));
    after.addRound(Phase::Data, sortedRanges(std::move(chunks)));
    const auto addIfClear = [&](Measure measure, uint64_t from, uint64_t to) {
      if (4 * to <= 3 * from) advice.estimates.push_back({measure, from, to});
    };
    addIfClear(Measure::ReadBytes, before.bytes, after.bytes);
    addIfClear(Measure::Requests, before.requests.size(), after.requests.size());
    addIfClear(Measure::Microseconds, before.elapsedUs, after.elapsedUs);
    if (advice.estimates.empty()) return;
    advice.model =
        format("{}, {} ms a request, {}/s", preset.title, network_.latencyUs / 1000, byteSize(network_.bandwidth));
  }

  Advice& addSorting(const std::string& problem, double weight) {
    Advice& advice = review_.add("overlapping-ranges", "Sorting would let readers skip", problem, weight);
    advice.columns = {column_};
    advice.remedies = remedies::sortBy(review_, column_);
    return advice;
  }

  bool adviseSortingGroups(Work& work) {
    const size_t all = review_.file.rowGroups().size();
    // Sorted, each range of matches lies in one row group, and in one more for every row group's worth of rows.
    const double ranges = expectedDistinct(real(all), real(std::max<size_t>(sought_, 1)));
    const auto needed = static_cast<size_t>(std::lround(std::max(ranges, 1.0) + sample_.passingShare * real(all)));
    if (kept_.size() < 2 * needed || 2 * overlaps() < kept_.size()) return false;
    Advice& advice = addSorting(
        format("The row groups' ranges of {} overlap, so the condition leaves {} of {} to read. Sorted by {}, the "
               "matches would lie in about {}.",
               name_, grouped(kept_.size()), plural(all, "row group"), name_, grouped(needed)),
        1 - real(needed) / real(kept_.size()));
    for (const uint32_t group : std::span(kept_).first(std::min(kept_.size(), kMaxEvidence))) {
      const Bounds bounds = boundsIn(group);
      if (!bounds.min || !bounds.max) continue;
      advice.evidence.push_back({format("Row group {} runs from {} to {}", group, quotedValue(node_, *bounds.min),
                                        quotedValue(node_, *bounds.max)),
                                 review_.file.chunk({group, column_}).metadataPath() + "/statistics"});
    }
    // One page stands for the whole column only if the values are spread over all of it.
    if (10 * kept_.size() >= 9 * all && all >= 4 * needed && !isSorted(sample_.values))
      estimateRead(work, advice, "pyarrow", needed, 0);
    return true;
  }

  bool adviseSortingPages() {
    const ValueTraits& values = sample_.values;
    const bool shuffled = values.descents >= values.count / 4 && !isSorted(values);
    if (!shuffled || sample_.passingShare > 0.1 || !hasPagesToSkip(review_, column_) || orderOf(node_) == Order::None)
      return false;
    // Where a filter or another column has done the pruning, there is little left to gain.
    if (2 * kept_.size() <= review_.file.rowGroups().size()) return false;
    addSorting(
        format("The values of {} are in no order, so every page spans much the same range and none can be skipped.",
               name_),
        0.45)
        .evidence.push_back({format("In a page, {} of {} are less than the one before", grouped(values.descents),
                                    plural(values.count, "value")),
                             sample_.pagePath});
    return true;
  }

  void adviseBloomFilter(Work& work) {
    if (!filterWouldAnswer_ || review_.column(column_).withBloomFilter > 0 || sample_.values.count == 0) return;
    const double values = real(sample_.chunkSlots) * sample_.presentShare;
    const double distinct = std::min(cardinalityOf(sample_).distinct, values);
    // A value turns up in another row group about twice as often as values repeat within one.
    const double elsewhere = std::min(real(sought_) * (2 * (1 - distinct / values) + 0.01), 1.0);
    const auto needed = static_cast<size_t>(std::lround(real(sought_) + elsewhere * real(kept_.size())));
    if (kept_.size() < 2 * needed + 1) return;
    const auto sizedFor = static_cast<uint64_t>(distinct < 0.9 * values ? 1.1 * distinct : values);
    Advice& advice = review_.add(
        "no-bloom-filter", "A Bloom filter would rule out row groups",
        format("The condition looks up single values of {}, which hardly repeat, yet {} of {} must be read. Spark, "
               "Trino, DuckDB and DataFusion would skip most by a Bloom filter.",
               name_, grouped(kept_.size()), plural(review_.file.rowGroups().size(), "row group")),
        0.9 * (1 - real(needed) / real(kept_.size())));
    advice.columns = {column_};
    advice.evidence = {
        {format("A chunk of {} has no bloom_filter_offset", name_), review_.file.chunk(sample_.chunk).metadataPath()},
        {format("A page has {} distinct among {}", grouped(sample_.values.distinct),
                plural(sample_.values.count, "value")),
         sample_.pagePath}};
    advice.remedies = remedies::bloomFilters(review_, {{column_, sizedFor}});
    const uint64_t filterBytes = bloomFilterBytes(sizedFor);
    if (kept_.size() >= 4 * needed) estimateRead(work, advice, "duckdb", needed, filterBytes);
    advice.estimates.push_back(
        {Measure::FileBytes, review_.size(), review_.size() + filterBytes * review_.column(column_).chunks});
  }

  Review& review_;
  Planner& planner_;
  const Network& network_;
  /// The row groups that statistics and Bloom filters leave to be read.
  const std::vector<uint32_t>& kept_;
  const ColumnSample& sample_;
  uint32_t column_;
  const SchemaNode& node_;
  std::string name_;
  size_t sought_ = 0;
  bool filterWouldAnswer_ = true;
};

/// Declared so, or in order within a page and from one large row group to the next.
bool isPlainlySorted(const Review& review, uint32_t column) {
  constexpr uint64_t kLargeGroup = 32'000'000;
  const auto& groups = review.file.rowGroups();
  const auto& declared = groups.front().sortingColumns;
  if (!declared.empty()) return std::cmp_equal(declared.front().column, column);
  const ColumnSample* sample = review.sampleOf(column);
  if (sample == nullptr || groups.size() < 2 || review.size() / groups.size() < kLargeGroup) return false;
  return isSorted(sample->values) && sample->values.runs > 1;
}

}  // namespace

void prepareQuery(Work& work, Planner& planner) {
  planner.pruning().loadFooter(work);
  planner.pruning().load(work, kByFooterAndFilters);
}

void adviseOnQuery(Work& work, Review& review, Planner& planner, const Network& network) {
  std::vector<uint32_t> kept;
  for (uint32_t group = 0; group < review.file.rowGroups().size(); ++group) {
    if (!planner.pruning().candidates(group, kByFooterAndFilters).empty()) kept.push_back(group);
  }
  if (kept.empty() || review.size() < kMinFile) return;
  for (const uint32_t column : planner.pruning().query().condition->columns) {
    const ColumnSample* sample = review.sampleOf(column);
    if (sample == nullptr || sample->presentShare < 0 || review.file.schema().column(column).maxRepetition > 0)
      continue;
    ColumnAdviser(review, planner, network, kept, *sample).run(work);
  }
}

void adviseOnPageIndex(Review& review) {
  if (review.size() < 500'000) return;
  for (uint32_t column = 0; column < review.totals.columns().size(); ++column) {
    const ColumnTotals& counts = review.column(column);
    if (counts.chunks == 0 || counts.withPageIndex > 0 || !hasPagesToSkip(review, column) ||
        !isPlainlySorted(review, column))
      continue;
    return addPageIndexAdvice(review, column, "The rows are sorted by " + review.nameOf(column), 0.08);
  }
}

}  // namespace underlay::advise
