#include "read/planner.hpp"

namespace underlay {
namespace {

/// Each may have an entry for every page of the file.
constexpr size_t kListsKept = 6;

Wants one(Span span, Want::Kind kind) { return sortedWants({{span, kind}}); }

}  // namespace

Planner::Lists& Planner::listsFor(const Strategy& strategy) {
  Strategy options;
  if (survey_.query().condition) {
    options = {.prune = strategy.prune, .bloomBlocks = strategy.bloomBlocks, .conditionFirst = strategy.conditionFirst};
  }
  if (const auto found = std::ranges::find(lists_, options, &Lists::options); found != lists_.end()) return *found;
  if (lists_.size() == kListsKept) lists_.erase(lists_.begin());
  return lists_.emplace_back(options);
}

Wants Planner::wantIndexes(const Strategy& options) {
  const File& file = survey_.file();
  std::vector<Want> wants;
  for (uint32_t rowGroup = 0; rowGroup < survey_.groups().size(); ++rowGroup) {
    if (!survey_.isInQuestion(rowGroup, options.prune.statistics)) continue;
    if (options.prune.pageIndex) survey_.wantPageIndex(rowGroup, options.conditionFirst, wants);
    for (size_t predicate = 0; options.prune.bloom && predicate < survey_.groups()[rowGroup].evidence.size();
         ++predicate) {
      const std::optional<Chunk> chunk = survey_.filteredChunk(rowGroup, predicate);
      if (!chunk) continue;
      const Span whole =
          Span{*chunk->bloomOffset, *chunk->bloomOffset + chunk->bloomLength.value_or(0)}.clippedTo(file.dataSpan());
      if (whole.size() > kBloomBlockBytes && (!options.bloomBlocks || chunk->encrypted())) {
        wants.push_back({whole, Want::Kind::BloomFilter, chunk->id});
        continue;
      }
      wants.push_back({bloomHeaderGuess(file, *chunk), Want::Kind::BloomHeader, chunk->id});
      if (whole.size() <= kBloomBlockBytes) continue;
      // Every known header is shorter than a block, so the length says where the blocks are. The header confirms it.
      const Span bitset{whole.start + whole.size() % kBloomBlockBytes, whole.end};
      for (const BloomKey& key : survey_.keys(predicate)) wants.push_back(blockWant(chunk->id, bitset, key.hash));
    }
  }
  return sortedWants(std::move(wants));
}

Wants Planner::wantFilters(const Strategy& options) {
  std::vector<Want> wants;
  if (options.prune.bloom) survey_.load(Survey::kFilterHeaders, options.prune.statistics);
  for (uint32_t rowGroup = 0; options.prune.bloom && rowGroup < survey_.groups().size(); ++rowGroup) {
    if (!survey_.isInQuestion(rowGroup, options.prune.statistics)) continue;
    const std::vector<Survey::Evidence>& evidence = survey_.groups()[rowGroup].evidence;
    for (size_t predicate = 0; predicate < evidence.size(); ++predicate) {
      const std::optional<BloomFilter>& filter = evidence[predicate].filter;
      if (!filter) continue;
      const std::optional<Chunk> chunk = survey_.filteredChunk(rowGroup, predicate);
      if (!options.bloomBlocks || chunk->encrypted()) {
        wants.push_back({{filter->header.start, filter->bitset.end}, Want::Kind::BloomFilter, chunk->id});
        continue;
      }
      for (const BloomKey& key : survey_.keys(predicate))
        wants.push_back(blockWant(chunk->id, filter->bitset, key.hash));
    }
  }
  return sortedWants(std::move(wants));
}

Wants Planner::wantData(const Strategy& options) {
  survey_.load(options.prune);
  const Query& query = survey_.query();
  std::vector<Want> wants;
  if (!query.condition) wants.reserve(survey_.groups().size() * query.columns.size());
  for (uint32_t rowGroup = 0; rowGroup < survey_.groups().size(); ++rowGroup) {
    const RowRanges rows = survey_.candidates(rowGroup, options.prune);
    if (rows.empty()) continue;
    std::vector<Want> indexes;
    if (options.prune.pageIndex) survey_.wantPageIndex(rowGroup, options.conditionFirst, indexes);
    const std::function<bool(Span)> isCandidate = [&](Span page) { return rows.overlaps(page); };
    for (size_t slot = 0; slot < query.columns.size(); ++slot) {
      if (options.conditionFirst && !query.condition->tests(query.columns[slot])) continue;
      survey_.wantData(rowGroup, slot, !indexes.empty(), isCandidate, wants);
    }
  }
  return sortedWants(std::move(wants));
}

Plan Planner::plan(const Strategy& strategy, const Network& network, Stage until, const Matched* matched) {
  const File& file = survey_.file();
  const uint64_t size = file.source().size();
  Plan plan{strategy, network};
  plan.strategy.conditionFirst &= survey_.query().condition.has_value();
  if (strategy.size == SizeDiscovery::Head) plan.addRound(Phase::Footer, one({}, Want::Kind::Size));
  plan.addRound(Phase::Footer, one({size - std::min(size, strategy.tail), size}, Want::Kind::Tail));
  plan.addRound(Phase::Footer, one({file.trailer().footer.start, size}, Want::Kind::Footer));
  if (until == Stage::Footer) return plan;

  survey_.loadFooter();
  Lists& lists = listsFor(strategy);
  if (!lists.indexes) lists.indexes = wantIndexes(lists.options);
  plan.addRound(Phase::Index, lists.indexes);
  if (until == Stage::Indexes) return plan;

  // Nearly always held by now: only a filter whose length the footer omits, or misstates, takes a round of its own.
  if (!lists.filters) lists.filters = wantFilters(lists.options);
  plan.addRound(Phase::Index, lists.filters);
  if (until == Stage::Filters) return plan;

  if (!lists.data) lists.data = wantData(lists.options);
  plan.addRound(Phase::Data, lists.data);
  if (plan.strategy.conditionFirst && matched != nullptr) {
    plan.addRound(Phase::Data, strategy.prune.pageIndex ? matched->pages : matched->chunks);
  }
  return plan;
}

}  // namespace underlay
