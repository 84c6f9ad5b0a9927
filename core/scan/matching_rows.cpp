#include "scan/matching_rows.hpp"

namespace underlay {
namespace {

constexpr Strategy kFetching{.gap = 4096, .connections = 6};
/// Indexes are read for several row groups at once, so that a remote file is not probed one request at a time.
constexpr uint32_t kGroupsAhead = 64;
/// In a local or cached chunk up to this size, even the pages that the index rules out are compared with it.
constexpr uint64_t kMaxChunkToVerify = 256 << 10;

Query queryOf(Condition condition) {
  std::vector<uint32_t> columns = condition.columns;
  return {std::move(columns), std::move(condition)};
}

}  // namespace

MatchingRows::MatchingRows(const File& file, Condition condition, Pruning prune, Span rows)
    : pruning_(file, queryOf(std::move(condition))),
      prune_(prune),
      rowGroups_(rows.empty() ? Span{} : Span{file.rowGroupOf(rows.start), file.rowGroupOf(rows.end - 1) + 1}),
      rowGroup_(static_cast<uint32_t>(rowGroups_.start)) {}

std::string MatchingRows::contradictionInPages(Work& work, const PageIndex& index) {
  const File& file = pruning_.file();
  const Chunk& chunk = verifying_->chunk();
  PageDirectory& directory = verifying_->directory();
  const auto pages = static_cast<uint32_t>(index.offsets->pages.size());
  if (!index.offsets->rowsConfirmed) directory.verifyIndexBefore(work, pages - 1, verifying_->rowCounter());
  if (!index.bounds || chunk.span.size() > kMaxChunkToVerify || !isCheapToRead(work, file.source(), chunk.span))
    return directory.whyIndexIsIgnored();
  work.require(file.source(), chunk.span, Phase::Data, "pages to verify the ColumnIndex of " + chunk.name());
  for (; verifiedPages_ < pages; ++verifiedPages_) {
    const std::optional<Page> page = directory.atOrdinal(work, verifiedPages_);
    if (!page || !directory.usesIndex()) break;
    // Damage is reported by the scan, and only if the query needs the page.
    const std::shared_ptr<const LoadedPage> loaded = verifying_->load(work, *page);
    std::string why = loaded->fault ? "" : index.contradiction(file, chunk, *page, loaded->decoded);
    if (!why.empty()) return why;
  }
  return directory.whyIndexIsIgnored();
}

void MatchingRows::verifyPageIndex(Work& work, uint32_t rowGroup) {
  if (pruning_.candidates(rowGroup, {.statistics = prune_.statistics, .bloom = prune_.bloom, .pageIndex = false})
          .empty())
    return;
  const std::vector<uint32_t>& columns = pruning_.query().columns;
  for (; verifiedSlots_ < columns.size() && pruning_.whyPageIndexIsIgnored().empty(); ++verifiedSlots_) {
    const ChunkId id{rowGroup, columns[verifiedSlots_]};
    const PageIndex* index = pruning_.pageIndexOf(id);
    if (index == nullptr) continue;
    if (!verifying_) verifying_.emplace(pruning_.file(), pruning_.file().chunk(id));
    if (std::string why = contradictionInPages(work, *index); !why.empty()) pruning_.ignorePageIndex(std::move(why));
    verifying_.reset();
    verifiedPages_ = 0;
  }
  verifiedSlots_ = 0;
}

void MatchingRows::beginScan(Work& work, uint32_t rowGroup) {
  const File& file = pruning_.file();
  const uint32_t first = rowGroup / kGroupsAhead * kGroupsAhead;
  pruning_.load(work, prune_, rowGroups_.clippedTo({first, first + kGroupsAhead}));
  verifyPageIndex(work, rowGroup);
  const RowRanges rows = pruning_.candidates(rowGroup, prune_);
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
  scanner_.emplace(pruning_, fetcher_->plan().requestedLists.back(),
                   [this](uint32_t, const RowMatcher& matcher) { matches_ = matcher.matches(); });
}

void MatchingRows::evaluate(Work& work, uint32_t rowGroup) {
  while (true) {
    if (!scanner_) beginScan(work, rowGroup);
    scanner_->run(work, *fetcher_);
    std::string contradiction = scanner_->contradiction();
    scanner_.reset();
    if (contradiction.empty()) break;
    pruning_.ignorePageIndex(std::move(contradiction));
  }
  while (warningsGiven_ < pruning_.warnings().size()) work.warnings.push_back(pruning_.warnings()[warningsGiven_++]);
}

std::optional<uint64_t> MatchingRows::from(Work& work, uint64_t row) {
  for (; rowGroup_ < rowGroups_.end; ++rowGroup_, evaluated_ = false) {
    const RowGroup& group = pruning_.file().rowGroups()[rowGroup_];
    if (row >= group.firstRow + group.numRows) continue;
    if (!evaluated_) evaluate(work, rowGroup_);
    evaluated_ = true;
    if (const auto match = matches_.firstIn({row - std::min(row, group.firstRow), group.numRows}))
      return group.firstRow + *match;
  }
  return std::nullopt;
}

}  // namespace underlay
