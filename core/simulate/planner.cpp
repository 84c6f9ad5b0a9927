#include "simulate/planner.hpp"

#include "simulate/duckdb_buffers.hpp"

namespace underlay {
namespace {

/// Each may have an entry for every page of the file.
constexpr size_t kListsKept = 6;

RequestedRanges one(Span span, RequestedRange::Kind kind) { return sortedRanges({{span, kind}}); }

}  // namespace

Planner::Lists& Planner::listsFor(const Strategy& strategy) {
  Strategy options;
  if (pruning_.query().condition) {
    options = {.prune = strategy.prune, .bloomBlocks = strategy.bloomBlocks, .conditionFirst = strategy.conditionFirst};
  }
  if (const auto found = std::ranges::find(lists_, options, &Lists::options); found != lists_.end()) return *found;
  if (lists_.size() == kListsKept) lists_.erase(lists_.begin());
  return lists_.emplace_back(options);
}

RequestedRanges Planner::requestIndexes(const Strategy& options) {
  const File& file = pruning_.file();
  std::vector<RequestedRange> requested;
  for (uint32_t rowGroup = 0; rowGroup < pruning_.groups().size(); ++rowGroup) {
    if (!pruning_.isInQuestion(rowGroup, options.prune.statistics)) continue;
    if (options.prune.pageIndex) pruning_.requestPageIndex(rowGroup, options.conditionFirst, requested);
    for (size_t predicate = 0; options.prune.bloom && predicate < pruning_.groups()[rowGroup].evidence.size();
         ++predicate) {
      const std::optional<Chunk> chunk = pruning_.filteredChunk(rowGroup, predicate);
      if (!chunk) continue;
      const Span whole =
          Span{*chunk->bloomOffset, *chunk->bloomOffset + chunk->bloomLength.value_or(0)}.clippedTo(file.dataSpan());
      if (whole.size() > kBloomBlockBytes && (!options.bloomBlocks || chunk->encrypted())) {
        requested.push_back({whole, RequestedRange::Kind::BloomFilter, chunk->id});
        continue;
      }
      requested.push_back({bloomHeaderGuess(file, *chunk), RequestedRange::Kind::BloomHeader, chunk->id});
      if (whole.size() <= kBloomBlockBytes) continue;
      // Every known header is shorter than a block, so the length says where the blocks are. The header confirms it.
      const Span bitset{whole.start + whole.size() % kBloomBlockBytes, whole.end};
      for (const BloomKey& key : pruning_.keys(predicate)) requested.push_back(blockRange(chunk->id, bitset, key.hash));
    }
  }
  return sortedRanges(std::move(requested));
}

RequestedRanges Planner::requestFilters(Work& work, const Strategy& options) {
  std::vector<RequestedRange> requested;
  if (options.prune.bloom) pruning_.load(work, PruningState::kFilterHeaders, options.prune.statistics);
  for (uint32_t rowGroup = 0; options.prune.bloom && rowGroup < pruning_.groups().size(); ++rowGroup) {
    if (!pruning_.isInQuestion(rowGroup, options.prune.statistics)) continue;
    const std::vector<PruningState::Evidence>& evidence = pruning_.groups()[rowGroup].evidence;
    for (size_t predicate = 0; predicate < evidence.size(); ++predicate) {
      const std::optional<BloomFilter>& filter = evidence[predicate].filter;
      if (!filter) continue;
      const std::optional<Chunk> chunk = pruning_.filteredChunk(rowGroup, predicate);
      if (!options.bloomBlocks || chunk->encrypted()) {
        requested.push_back({{filter->header.start, filter->bitset.end}, RequestedRange::Kind::BloomFilter, chunk->id});
        continue;
      }
      for (const BloomKey& key : pruning_.keys(predicate))
        requested.push_back(blockRange(chunk->id, filter->bitset, key.hash));
    }
  }
  return sortedRanges(std::move(requested));
}

RequestedRanges Planner::requestData(Work& work, const Strategy& options) {
  pruning_.load(work, options.prune);
  const Query& query = pruning_.query();
  std::vector<RequestedRange> requested;
  if (!query.condition) requested.reserve(pruning_.groups().size() * query.columns.size());
  for (uint32_t rowGroup = 0; rowGroup < pruning_.groups().size(); ++rowGroup) {
    const RowRanges rows = pruning_.candidates(rowGroup, options.prune);
    if (rows.empty()) continue;
    std::vector<RequestedRange> indexes;
    if (options.prune.pageIndex) pruning_.requestPageIndex(rowGroup, options.conditionFirst, indexes);
    const std::function<bool(Span)> isCandidate = [&](Span page) { return rows.overlaps(page); };
    for (size_t slot = 0; slot < query.columns.size(); ++slot) {
      if (options.conditionFirst && !query.condition->usesColumn(query.columns[slot])) continue;
      pruning_.requestData(rowGroup, slot, !indexes.empty(), isCandidate, requested);
    }
  }
  return sortedRanges(std::move(requested));
}

Plan Planner::plan(Work& work, const Strategy& strategy, const Network& network, Stage until, const Matched* matched) {
  const File& file = pruning_.file();
  const uint64_t size = file.source().size;
  Plan plan{strategy, network};
  bool& conditionFirst = plan.strategy.conditionFirst;
  conditionFirst &= strategy.asDuckDb ? hasFirstFilter(pruning_.query()) : pruning_.query().condition.has_value();
  plan.strategy.forgetsTail &= !conditionFirst;
  if (strategy.size == SizeDiscovery::Head) plan.addRound(Phase::Footer, one({}, RequestedRange::Kind::Size));
  plan.addRound(Phase::Footer, one({size - std::min(size, strategy.tail), size}, RequestedRange::Kind::Tail));
  plan.addRound(Phase::Footer, one({file.trailer().footer.start, size}, RequestedRange::Kind::Footer));
  if (until == Stage::Footer) return plan;

  pruning_.loadFooter(work);
  Lists& lists = listsFor(plan.strategy);
  if (!lists.indexes) lists.indexes = requestIndexes(lists.options);
  plan.addRound(Phase::Index, lists.indexes);
  if (until == Stage::Indexes) return plan;

  // Nearly always cached by now: only a filter whose length the footer omits, or misstates, takes a round of its own.
  if (!lists.filters) lists.filters = requestFilters(work, lists.options);
  plan.addRound(Phase::Index, lists.filters);
  if (until == Stage::Filters) return plan;

  if (!lists.data) lists.data = requestData(work, lists.options);
  const uint64_t metadataStart = plan.cached.front().start;
  const auto addData = [&](const RequestedRanges& round, bool isFirst) {
    if (!strategy.asDuckDb) return plan.addRound(Phase::Data, round);
    plan.addRound(Phase::Data, round, duckDbBuffers(pruning_, *round, isFirst, metadataStart));
  };
  addData(lists.data, conditionFirst);
  if (conditionFirst && matched != nullptr) addData(strategy.prune.pageIndex ? matched->pages : matched->chunks, false);
  return plan;
}

}  // namespace underlay
