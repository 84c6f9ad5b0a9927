#include "analysis/recover/assignment.hpp"

namespace underlay::recover {
namespace {

/// Pages looked at, beyond a few looks at each, before the search counts as undecided.
constexpr uint64_t kMaxEffort = 50'000'000;
constexpr uint64_t kLooksAtEachPage = 16;

}  // namespace

void AnyAssignment::run(Work& work) {
  while (!open_.empty() && !ambiguous) {
    fitter_.effort = 0;
    step(work);
    effort_ += fitter_.effort;
    ambiguous |= effort_ > kMaxEffort + kLooksAtEachPage * inventory_.pages.size();
    work.spend(ChunkFitter::kEffortOfLook * (fitter_.effort + 1));
    work.checkpoint("Assigning pages", open_.empty() ? 0 : open_.back().start, inventory_.pages.size());
  }
  if (ambiguous || !(settled_[0].group || settled_[0].endsHere)) return;
  unique.emplace();
  for (uint32_t start = 0; settled_[start].group; start = unique->back().end) unique->push_back(*settled_[start].group);
}

void AnyAssignment::step(Work& work) {
  Ways& ways = open_.back();
  const Reach first = fitter_.longerFirstChunk(work, ways.start, ways.tried);
  const Reach group = fitter_.rowGroup(work, first);
  if (group.complete()) {
    const auto after = settled_.find(group.end);
    if (after == settled_.end()) return open_.push_back({group.end, {.end = group.end}});
    if (after->second.group || after->second.endsHere) {
      ambiguous |= ways.group.has_value();
      ways.group = group;
    }
  }
  ways.endsHere |= group.kind == Reach::Kind::RanOut || ways.start == inventory_.pages.size();
  ambiguous |= ways.group && ways.endsHere;
  ways.tried = first;
  if (first.complete()) return;
  settled_.emplace(ways.start, ways);
  open_.pop_back();
}

/// A writer ends a page early only where its chunk ends. The row group before shows what a page holds otherwise.
bool EvenAssignment::beginsWithShortPage(uint32_t start) const {
  if (groups.empty()) return false;
  const auto firstData = [&](uint32_t page) {
    return inventory_.pages[page + (inventory_.pages[page].isDictionary() ? 1 : 0)].header;
  };
  const PageHeader usual = firstData(groups.size() > 1 ? groups[groups.size() - 2].end : 0);
  const PageHeader last = firstData(start);
  return !usesDictionary(last.encoding) && last.encoding == usual.encoding && last.numValues < usual.numValues &&
         last.uncompressedSize < usual.uncompressedSize * 0.9;
}

bool EvenAssignment::run(Work& work) {
  uint32_t start = groups.empty() ? 0 : groups.back().end;
  Reach group;
  while ((group = fitter_.rowGroup(work, fitter_.chunk(work, start, 0, rows))).complete()) {
    groups.push_back(group);
    start = group.end;
  }
  std::optional<Reach> shorter;
  bool mayBeCut = group.kind == Reach::Kind::RanOut || start == inventory_.pages.size();
  for (Reach first{.end = start};
       (first = fitter_.longerFirstChunk(work, start, first)).complete() && first.rows < rows;) {
    const Reach last = fitter_.rowGroup(work, first);
    mayBeCut |= last.kind == Reach::Kind::RanOut;
    if (last.complete() && last.end == inventory_.pages.size()) shorter = last;
  }
  if (!shorter) return mayBeCut;
  lastIsUncertain = mayBeCut && !beginsWithShortPage(start);
  if (!lastIsUncertain) groups.push_back(*shorter);
  return true;
}

}  // namespace underlay::recover
