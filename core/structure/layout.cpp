#include "structure/layout.hpp"

#include "structure/regions.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

using Kind = Region::Kind;

bool isIndex(Kind kind) { return kind == Kind::ColumnIndex || kind == Kind::OffsetIndex; }

/// The end of the run that begins with a chunk: it takes in whatever lies between chunks of the same row group.
size_t endOfRowGroup(const std::vector<Region>& regions, size_t first) {
  size_t end = first + 1;
  for (size_t at = end; at < regions.size(); ++at) {
    const bool ofChunk = regions[at].kind == Kind::Chunk || regions[at].kind == Kind::InlineMetadata;
    if (ofChunk && regions[at].chunk.rowGroup != regions[first].chunk.rowGroup) break;
    if (ofChunk) end = at + 1;
  }
  return end;
}

}  // namespace

std::string Region::path() const {
  switch (kind) {
    case Kind::Chunk: return paths::chunk(chunk);
    case Kind::ColumnIndex: return paths::columnIndex(chunk);
    case Kind::OffsetIndex: return paths::offsetIndex(chunk);
    case Kind::BloomFilter: return paths::bloomFilter(chunk);
    default: return format("gap/{}", span.start);
  }
}

std::optional<Region> Layout::statedRegionAt(ChunkId chunk, uint64_t offset) const {
  std::vector<Region> stated;
  addStatedRegions(readers_.file(), chunk, 1, stated);
  const auto found = std::ranges::find_if(stated, [&](const Region& region) { return region.span.contains(offset); });
  return found == stated.end() ? std::nullopt : std::optional(*found);
}

void Layout::settleUnderstatedChunks(Work& work) {
  const File& file = readers_.file();
  for (; file.writer().has(WriterBug::UnderstatedChunk) && next_ < regions_.size(); ++next_) {
    Region& region = regions_[next_];
    const bool abutsNext = next_ + 1 < regions_.size() && regions_[next_ + 1].span.start <= region.span.end &&
                           regions_[next_ + 1].kind != Kind::InlineMetadata;
    if (region.kind != Kind::Chunk || abutsNext) continue;
    const std::shared_ptr<ChunkReader> reader = readers_.get(work, region.chunk);
    while (const std::optional<Page> page = reader->directory().atOffset(work, region.span.end)) {
      if (!page->sound()) break;
      region.span.end = page->span.end;
    }
  }
}

void Layout::groupIntoRuns() {
  std::vector<uint32_t> runsOfRowGroup(readers_.file().rowGroups().size());
  uint32_t indexRuns = 0;
  uint32_t filterRuns = 0;
  for (size_t first = 0, end = 0; first < regions_.size(); first = end) {
    const Kind kind = regions_[first].kind;
    uint32_t repeat = 0;
    end = first + 1;
    if (kind == Kind::Chunk) {
      end = endOfRowGroup(regions_, first);
      repeat = runsOfRowGroup[regions_[first].chunk.rowGroup]++;
    } else if (isIndex(kind) || kind == Kind::BloomFilter) {
      while (end < regions_.size() && (isIndex(kind) ? isIndex(regions_[end].kind) : regions_[end].kind == kind)) ++end;
      repeat = isIndex(kind) ? indexRuns++ : filterRuns++;
    }
    runs_.push_back({static_cast<uint32_t>(first), static_cast<uint32_t>(end), repeat});
  }
}

const std::vector<Region>& Layout::regions(Work& work) {
  const File& file = readers_.file();
  if (stage_ == Stage::Collecting) {
    const std::vector<RowGroup>& groups = file.rowGroups();
    regions_.reserve(file.footer().chunkStarts.size());
    while (next_ < groups.size()) {
      const auto rowGroup = static_cast<uint32_t>(next_++);
      addStatedRegions(file, {rowGroup, 0}, groups[rowGroup].chunkCount, regions_);
      work.spend(kEffortOfChunk * groups[rowGroup].chunkCount);
      work.checkpoint("Placing chunks", next_, groups.size());
    }
    if (!std::is_sorted(regions_.begin(), regions_.end(), precedes))
      std::sort(regions_.begin(), regions_.end(), precedes);
    stage_ = Stage::Settling;
    next_ = 0;
  }
  if (stage_ == Stage::Settling) {
    settleUnderstatedChunks(work);
    tile(regions_, file.dataSpan());
    groupIntoRuns();
    stage_ = Stage::Done;
  }
  return regions_;
}

const std::vector<Layout::Run>& Layout::runs(Work& work) {
  regions(work);
  return runs_;
}

uint32_t Layout::regionAt(Work& work, uint64_t offset) {
  const std::vector<Region>& all = regions(work);
  return static_cast<uint32_t>(
      std::ranges::upper_bound(all, offset, {}, [](const Region& region) { return region.span.end; }) - all.begin());
}

}  // namespace underlay
