#include "scan/matching_rows.hpp"

namespace underlay {
namespace {

constexpr Strategy kFetching{.gap = 4096, .connections = 6};
/// Indexes are read for several row groups at once, so that a remote file is not probed one request at a time.
constexpr uint32_t kGroupsAhead = 64;

Query queryOf(Condition condition) {
  std::vector<uint32_t> columns = condition.columns;
  return {std::move(columns), std::move(condition)};
}

}  // namespace

MatchingRows::MatchingRows(const File& file, Condition condition) : pruning_(file, queryOf(std::move(condition))) {}

void MatchingRows::evaluate(uint32_t rowGroup) {
  const File& file = pruning_.file();
  Work& work = file.source().work();
  if (!scanner_) {
    const uint32_t first = rowGroup / kGroupsAhead * kGroupsAhead;
    pruning_.load(Pruning{}, {first, first + kGroupsAhead});
    const RowRanges rows = pruning_.candidates(rowGroup, {});
    std::vector<RequestedRange> requested;
    for (size_t slot = 0; !rows.empty() && slot < pruning_.query().columns.size(); ++slot) {
      const Chunk chunk = file.chunk({rowGroup, pruning_.query().columns[slot]});
      if (chunk.fault) {
        work.faults.push_back(*chunk.fault);
      } else {
        pruning_.requestData(rowGroup, slot, true, [&](Span page) { return rows.overlaps(page); }, requested);
      }
    }
    Plan plan{kFetching, {}};
    plan.addRound(Phase::Data, sortedRanges(std::move(requested)));
    fetcher_.emplace(file, std::move(plan));
    matches_ = {};
    scanner_.emplace(pruning_, fetcher_->plan().wanted.back(),
                     [this](uint32_t, const RowMatcher& matcher) { matches_ = matcher.matches(); });
  }
  scanner_->run(*fetcher_);
  scanner_.reset();
  while (warningsGiven_ < pruning_.warnings().size()) work.warnings.push_back(pruning_.warnings()[warningsGiven_++]);
}

std::optional<uint64_t> MatchingRows::from(uint64_t row) {
  for (; rowGroup_ < pruning_.file().rowGroups().size(); ++rowGroup_, evaluated_ = false) {
    const RowGroup& group = pruning_.file().rowGroups()[rowGroup_];
    if (row >= group.firstRow + group.numRows) continue;
    if (!evaluated_) evaluate(rowGroup_);
    evaluated_ = true;
    if (const auto match = matches_.firstIn({row - std::min(row, group.firstRow), group.numRows}))
      return group.firstRow + *match;
  }
  return std::nullopt;
}

}  // namespace underlay
