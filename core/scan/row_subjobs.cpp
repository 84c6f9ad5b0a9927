#include "scan/row_subjobs.hpp"

#include "json/json.hpp"

namespace underlay {
namespace {

/// Writing a value as text takes about as long as decoding this many stored bytes.
constexpr double kWeightOfCell = 8;
/// A false row count must not make for endless subjobs.
constexpr uint64_t kMaxSlicesOfGroup = 64;

}  // namespace

RowSubjobs::RowSubjobs(Work& work, const File& file, Span rows, const std::vector<uint32_t>& columns,
                       MatchingRows* matching)
    : footerBytes_(file.trailer().footer.size()) {
  if (rows.empty() || columns.empty()) return;
  // The first row group stands for them all, so that a wide file's footer is not decoded again.
  const auto storedBytesOfRow = [&](uint32_t column) {
    const Chunk chunk = file.chunk({file.rowGroupOf(rows.start), column});
    return static_cast<double>(file.bytesOf(chunk).size()) / static_cast<double>(chunk.numRows);
  };
  double weightOfRow = 0;
  for (const uint32_t column : columns) weightOfRow += storedBytesOfRow(column) + kWeightOfCell;
  if (matching == nullptr) {
    divide(work, file, rows, weightOfRow, nullptr, {});
    return;
  }
  // The indexes and filters are read only if the statistics leave much to do, and may then show that little is.
  PruningState& pruning = matching->pruning();
  const Pruning prune = matching->prune();
  for (const uint32_t column : pruning.query().columns) weightOfRow += storedBytesOfRow(column);
  for (const Pruning by : {Pruning{.statistics = prune.statistics, .bloom = false, .pageIndex = false}, prune}) {
    pruning.load(work, by);
    divide(work, file, rows, weightOfRow, &pruning, by);
    if (!areWorthwhile(work)) return;
  }
}

void RowSubjobs::divide(const Work& work, const File& file, Span rows, double weightOfRow, const PruningState* pruning,
                        Pruning prune) {
  subjobs_ = {};
  items_.clear();
  // A subjob's output waits in memory for those before it, so a large row group is sliced. That is cheap only where
  // page headers lead to a row and reading them takes no request; and a condition is evaluated on a whole row group.
  const bool maySlice = pruning == nullptr && !file.source().remote &&
                        std::ranges::none_of(file.schema().columns(), &SchemaNode::maxRepetition);
  for (uint32_t rowGroup = file.rowGroupOf(rows.start); rowGroup <= file.rowGroupOf(rows.end - 1); ++rowGroup) {
    const RowGroup& group = file.rowGroups()[rowGroup];
    const Span own = rows.clippedTo({group.firstRow, group.firstRow + group.numRows});
    if (own.empty()) continue;
    uint64_t candidates = pruning == nullptr ? own.size() : 0;
    if (pruning != nullptr) {
      for (const Span span : pruning->candidates(rowGroup, prune).spans) candidates += span.size();
    }
    const auto weight = static_cast<uint64_t>(std::min(weightOfRow * static_cast<double>(candidates), 0x1p53));
    const uint64_t wanted = maySlice ? weight / std::max<uint64_t>(work.budgets().subjobWeight, 1) : 1;
    const uint64_t slices = std::clamp<uint64_t>(wanted, 1, std::min(own.size(), kMaxSlicesOfGroup));
    for (uint64_t slice = 0, length = own.size() / slices; slice < slices; ++slice) {
      const uint64_t start = own.start + slice * length;
      items_.push_back({start, slice + 1 == slices ? own.end : start + length});
      subjobs_.add(work, weight / slices);
    }
  }
}

void RowSubjobs::run(Work& work) {
  const auto assign = [&](Span items) {
    const Span rows{items_[static_cast<size_t>(items.start)].start, items_[static_cast<size_t>(items.end - 1)].end};
    return json::write(RowAssignment{rows, whyPageIndexIsIgnored_});
  };
  while (std::optional<std::string> answer = subjobs_.next(work, "Decoding rows", assign)) {
    if (answer->empty() || !whyPageIndexIsIgnored_.empty()) continue;
    // The later subjobs still trust the index that this one has found false.
    whyPageIndexIsIgnored_ = *std::move(answer);
    subjobs_.restart(work);
  }
}

}  // namespace underlay
