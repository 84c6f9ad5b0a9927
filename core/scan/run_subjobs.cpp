// How a Run's decoding is spread over workers. The run itself still makes the plan's requests, exactly as planned, and
// keeps each subjob's bytes in the cache until it has answered.
#include <utility>

#include "json/json.hpp"
#include "scan/run.hpp"

namespace underlay {
namespace {

constexpr uint64_t kWeightOfRange = 256;
/// Several subjobs' bytes are in memory at once, so a file with larger chunks is decoded by the run, a window at a
/// time.
constexpr uint64_t kLargestSubjob = 64 << 20;

struct ScanAssignment {
  std::vector<RequestedRange> ranges;
  /// The row groups whose page index the run has loaded.
  std::vector<uint32_t> indexedGroups;
  std::string whyPageIndexIsIgnored;
  bool conditionFirst = false;
};

}  // namespace

std::optional<Subjobs> Run::divide(const Work& work) const {
  const std::optional<Condition>& condition = planner_.pruning().query().condition;
  const std::vector<RequestedRange>& ranges = *scanning_;
  // A row group's matches come from all the condition's columns together, wherever in the file those lie.
  std::map<uint32_t, size_t> lastOfCondition;
  for (size_t at = 0; condition && at < ranges.size(); ++at) {
    if (condition->usesColumn(ranges[at].chunk.column)) lastOfCondition[ranges[at].chunk.rowGroup] = at;
  }
  Subjobs subjobs;
  size_t inseparableUntil = 0;
  for (size_t at = 0; at < ranges.size(); ++at) {
    const RequestedRange& range = ranges[at];
    subjobs.add(work, range.span.size() + kWeightOfRange,
                at <= inseparableUntil || range.chunk == ranges[at - 1].chunk);
    if (condition && condition->usesColumn(range.chunk.column))
      inseparableUntil = std::max(inseparableUntil, lastOfCondition[range.chunk.rowGroup]);
  }
  const uint64_t footerBytes = planner_.pruning().file().trailer().footer.size();
  if (!subjobs.areWorthwhile(work, footerBytes) || subjobs.largestWeight() > kLargestSubjob) return std::nullopt;
  return subjobs;
}

std::string Run::assign(Work& work, Span items) {
  const PruningState& pruning = planner_.pruning();
  ScanAssignment assignment{.ranges = {scanning_->begin() + static_cast<ptrdiff_t>(items.start),
                                       scanning_->begin() + static_cast<ptrdiff_t>(items.end)},
                            .whyPageIndexIsIgnored = pruning.whyPageIndexIsIgnored(),
                            .conditionFirst = fetcher_->plan().strategy.conditionFirst};
  std::vector<CachedBytes> bytes;
  for (const RequestedRange& range : assignment.ranges) {
    fetcher_->fetch(work, range.span, bytes);
    const uint32_t rowGroup = range.chunk.rowGroup;
    if (pruning.pageIndexOf(range.chunk) != nullptr && !std::ranges::contains(assignment.indexedGroups, rowGroup))
      assignment.indexedGroups.push_back(rowGroup);
  }
  lent_.push_back(std::move(bytes));
  return json::write(assignment);
}

std::string Run::scanBySubjobs(Work& work) {
  while (const auto answer = subjobs_->next(work, "Decoding", [&](Span items) { return assign(work, items); })) {
    lent_.erase(lent_.begin());
    Found found = json::read<Found>(*answer);
    for (std::string& warning : found.warnings) planner_.pruning().warn(std::move(warning));
    if (!found.contradiction.empty()) {
      subjobs_->restart(work);
      lent_.clear();
      return found.contradiction;
    }
    std::ranges::move(found.counts, std::back_inserter(found_.counts));
    std::ranges::move(found.matchedChunks, std::back_inserter(found_.matchedChunks));
    std::ranges::move(found.matchedPages, std::back_inserter(found_.matchedPages));
    for (size_t column = 0; column < found.checksums.size(); ++column)
      found_.checksums[column].add(found.checksums[column]);
  }
  return "";
}

void Run::runSubjob(Work& work) {
  PruningState& pruning = planner_.pruning();
  if (!scanner_) {
    auto assignment = json::read<ScanAssignment>(work.subjobs.assignment);
    pruning.loadFooter(work);
    for (const uint32_t rowGroup : assignment.indexedGroups)
      pruning.load(work, PruningState::kPageIndex, false, {rowGroup, rowGroup + 1});
    if (!assignment.whyPageIndexIsIgnored.empty() && pruning.whyPageIndexIsIgnored().empty())
      pruning.ignorePageIndex(assignment.whyPageIndexIsIgnored);
    Plan plan{{.gap = 0, .connections = 6, .conditionFirst = assignment.conditionFirst}, {}};
    scanning_ = sortedRanges(std::move(assignment.ranges));
    plan.addRound(Phase::Data, scanning_);
    fetcher_.emplace(pruning.file(), std::move(plan));
    beginScanner();
  }
  scanner_->run(work, *fetcher_);
  found_.contradiction = scanner_->contradiction();
  found_.warnings = pruning.warnings();
  work.subjobs.answer = json::write(found_);
}

}  // namespace underlay
