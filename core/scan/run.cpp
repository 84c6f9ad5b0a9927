#include "scan/run.hpp"

#include <utility>

namespace underlay {

Simulation::Simulation(Planner& planner, const ScanOptions& options, const Matched* matched)
    : planner_(planner), options_(options), matched_(matched) {
  if (options.search && !options.footerOnly) search_.emplace(planner, *options.search, options.network, matched);
}

ScanResult Simulation::run(Work& work) {
  if (search_) {
    const Plan best = search_->run(work);
    return {best, search_->explain(best)};
  }
  Strategy strategy = options_.strategy;
  if (options_.search && !options_.search->tail) {
    const File& file = planner_.pruning().file();
    strategy.tail = file.source().size - file.trailer().footer.start;
  }
  return {planner_.plan(work, strategy, options_.network,
                        options_.footerOnly ? Planner::Stage::Footer : Planner::Stage::Data, matched_)};
}

Run::Run(Planner& planner, const ScanOptions& options, bool checksums)
    : planner_(planner),
      options_(options),
      found_{.checksums =
                 std::vector<ColumnChecksum>(checksums ? planner.pruning().file().schema().columns().size() : 0)} {}

uint64_t Run::matches() const {
  const Query& query = planner_.pruning().query();
  if (!query.condition && !query.whyNoRowMatches) return planner_.pruning().file().numRows();
  uint64_t rows = 0;
  for (const GroupCount& count : found_.counts) rows += count.matches;
  return rows;
}

void Run::fetchMetadata(Work& work) {
  // A search must see the indexes before it knows how to fetch them, so it reads only what it needs of them.
  if (options_.search || options_.footerOnly) return;
  for (const Planner::Stage stage : {Planner::Stage::Indexes, Planner::Stage::Filters}) {
    std::vector<CachedBytes> kept;
    Fetcher(planner_.pruning().file(), planner_.plan(work, options_.strategy, options_.network, stage))
        .fetchMetadata(work, kept);
    metadata_ = std::move(kept);
  }
}

void Run::requestOtherColumns(uint32_t rowGroup, const std::function<bool(Span)>& holdsMatch) {
  const PruningState& pruning = planner_.pruning();
  pruning.requestOtherColumns(rowGroup, false, holdsMatch, found_.matchedChunks);
  pruning.requestOtherColumns(rowGroup, true, holdsMatch, found_.matchedPages);
}

void Run::publishMatched() {
  matched_ = {sortedRanges(std::exchange(found_.matchedChunks, {})),
              sortedRanges(std::exchange(found_.matchedPages, {}))};
}

/// Reading the condition's columns first is worth a try only if it would win when a single row matches.
void Run::guessMatches(Work& work) {
  PruningState& pruning = planner_.pruning();
  const Pruning prune = options_.search->prune.value_or(Pruning{});
  pruning.load(work, prune);
  for (uint32_t rowGroup = 0; rowGroup < pruning.groups().size(); ++rowGroup) {
    const RowRanges rows = pruning.candidates(rowGroup, prune);
    if (rows.empty()) continue;
    requestOtherColumns(rowGroup, [&](Span page) { return page.contains(rows.spans.back().end - 1); });
    break;
  }
  publishMatched();
}

void Run::noteMatches(uint32_t rowGroup, const RowMatcher& matcher) {
  const RowBits rows = matcher.matches();
  GroupCount& count = found_.counts.emplace_back(rowGroup, rows.count());
  const std::vector<Predicate>& predicates = planner_.pruning().query().condition->predicates;
  for (size_t predicate = 0; predicate < predicates.size(); ++predicate) {
    count.passing.push_back(matcher.passing(predicate).count());
  }
  if (!fetcher_->plan().strategy.conditionFirst) return;
  // An engine that tests only some predicates while it reads fetches the rest for every row that passes those.
  std::optional<RowBits> passing;
  for (size_t at = 0; at < predicates.size(); ++at) {
    if (!predicates[at].pushdown.filtersFirst) continue;
    if (!passing) passing = matcher.passing(at);
    passing->intersect(matcher.passing(at));
  }
  const RowBits& wanted = passing ? *passing : rows;
  if (wanted.count() > 0) requestOtherColumns(rowGroup, [&](Span page) { return wanted.firstIn(page).has_value(); });
}

void Run::adopt(Work& work, ScanResult result) {
  const File& file = planner_.pruning().file();
  work.cost = {"Running the query", result.plan.bytes};
  fetcher_.emplace(file, std::move(result.plan));
  why_ = std::move(result.why);
  simulation_.reset();
}

void Run::beginScanner() {
  const auto onMatches = [this](uint32_t rowGroup, const RowMatcher& matcher) { noteMatches(rowGroup, matcher); };
  scanner_.emplace(planner_.pruning(), scanning_, onMatches, found_.checksums.empty() ? nullptr : &found_.checksums);
}

bool Run::scan(Work& work, const RequestedRanges& requested) {
  if (!scanning_) {
    std::vector<CachedBytes> kept;
    fetcher_->fetchMetadata(work, kept);
    metadata_ = std::move(kept);
    scanning_ = requested;
    subjobs_ = divide(work);
    if (!subjobs_) beginScanner();
  }
  if (scanner_) scanner_->run(work, *fetcher_);
  std::string contradiction = scanner_ ? scanner_->contradiction() : scanBySubjobs(work);
  scanner_.reset();
  scanning_.reset();
  if (contradiction.empty()) return true;
  planner_.pruning().ignorePageIndex(std::move(contradiction));
  planner_.forgetRanges();
  found_ = {.checksums = std::vector<ColumnChecksum>(found_.checksums.size())};
  matched_ = {};
  step_ = Step::Metadata;
  return false;
}

ScanResult Run::run(Work& work) {
  const Query& query = planner_.pruning().query();
  if (step_ == Step::Metadata) {
    fetchMetadata(work);
    if (options_.search && query.condition && !options_.footerOnly) guessMatches(work);
    simulation_.emplace(planner_, options_, matched_.pages ? &matched_ : nullptr);
    step_ = Step::Plan;
  }
  if (step_ == Step::Plan) {
    ScanResult result = simulation_->run(work);
    if (result.plan.strategy.conditionFirst && matched_.pages)
      result.plan = planner_.plan(work, result.plan.strategy, options_.network);
    adopt(work, std::move(result));
    step_ = options_.footerOnly ? Step::Drain : Step::Scan;
  }
  if (step_ == Step::Scan) {
    if (!scan(work, fetcher_->plan().requestedLists.back())) return run(work);
    publishMatched();
    step_ = fetcher_->plan().strategy.conditionFirst ? Step::Replan : Step::Drain;
  }
  if (step_ == Step::Replan) {
    if (!simulation_) simulation_.emplace(planner_, options_, &matched_);
    adopt(work, simulation_->run(work));
    step_ = Step::ScanRest;
  }
  if (step_ == Step::ScanRest) {
    // The search may have gone back to a single data round, in which the condition's columns are decoded already.
    std::vector<RequestedRange> rest =
        scanning_ ? std::vector<RequestedRange>() : *fetcher_->plan().requestedLists.back();
    std::erase_if(rest, [&](const RequestedRange& range) { return query.condition->usesColumn(range.chunk.column); });
    if (!scan(work, sortedRanges(std::move(rest)))) return run(work);
    step_ = Step::Drain;
  }
  fetcher_->fetchRest(work);
  return {fetcher_->plan(), why_};
}

}  // namespace underlay
