#include <utility>

#include "analysis/sizes/page_split.hpp"
#include "json/json.hpp"

namespace underlay {
namespace {

struct SentBytes {
  /// The number of columns stands for the file itself.
  uint32_t owner = 0;
  SizePart part = SizePart::DataPages;
  uint64_t stored = 0;
  uint64_t uncompressed = 0;
  bool uncompressedKnown = true;
  std::string path;
  uint64_t levelsInside = 0;
  uint64_t valuesInside = 0;
};

struct SplitAnswer {
  std::vector<SentBytes> bytes;
  std::vector<Fault> faults;
};

}  // namespace

void PageSplitSubjobs::complete(Work& work, const File& file, Layout& layout, const FooterTotals& totals,
                                PageSplit& split) {
  if (!subjobs_) {
    if (split.complete_) return;
    const std::vector<Region>& regions = layout.regions(work);
    subjobs_.emplace();
    for (const Region& region : regions)
      subjobs_->add(work, region.kind == Region::Kind::Chunk ? region.span.size() : 0);
  }
  if (!subjobs_->areWorthwhile(work, file.trailer().footer.size())) return;
  if (!std::exchange(own_.begun_, true)) own_.sizes_ = totals.sizesAroundPages();
  work.cost = {"every page of the file", file.dataSpan().size()};
  while (const auto text = subjobs_->next(work, "Looking inside the pages", json::write<Span>)) {
    const auto answer = json::read<SplitAnswer>(*text);
    for (const SentBytes& sent : answer.bytes) {
      Breakdown& owner = own_.sizes_.owner(sent.owner);
      owner.add(sent.part, sent.stored, sent.uncompressed, [&] { return sent.path; });
      owner[sent.part].uncompressedKnown &= sent.uncompressedKnown;
      owner.levelsInside += sent.levelsInside;
      owner.valuesInside += sent.valuesInside;
    }
    for (const Fault& fault : answer.faults) own_.note(fault);
  }
  // Another job may be reading a split that it has completed meanwhile.
  if (std::exchange(split.complete_, true)) return;
  split.sizes_ = std::move(own_.sizes_);
  split.faults_ = std::move(own_.faults_);
}

void PageSplitSubjobs::runSubjob(Work& work, const File& file, Layout& layout) {
  const Span assigned = json::read<Span>(work.subjobs.assignment);
  const auto columns = static_cast<uint32_t>(file.schema().columns().size());
  if (!std::exchange(own_.begun_, true)) {
    own_.sizes_.columns.resize(columns);
    own_.nextRegion_ = static_cast<size_t>(assigned.start);
  }
  own_.splitRegions(work, file, layout.regions(work), static_cast<size_t>(assigned.end));
  SplitAnswer answer{.faults = own_.faults_};
  for (uint32_t owner = 0; owner <= columns; ++owner) {
    const Breakdown& breakdown = own_.sizes_.owner(owner);
    for (const ByteCount& count : breakdown.parts()) {
      answer.bytes.push_back(
          {owner, count.part, count.stored, count.uncompressed, count.uncompressedKnown, count.path()});
      if (count.part != SizePart::LevelsAndValues) continue;
      answer.bytes.back().levelsInside = breakdown.levelsInside;
      answer.bytes.back().valuesInside = breakdown.valuesInside;
    }
  }
  work.subjobs.answer = json::write(answer);
}

}  // namespace underlay
