// Compiled for speed: it runs for every chunk.
#include "structure/regions.hpp"

#include "format/chunk_places.hpp"

namespace underlay {
namespace {

[[gnu::noinline]] void addRegion(const Region& region, Span data, std::vector<Region>& stated) {
  if (data.contains(region.span.start)) stated.push_back({region.span.clippedTo(data), region.chunk, region.kind});
}

void addRegionsOf(ChunkId chunk, const ChunkPlaces& places, Span data, std::vector<Region>& stated) {
  using Kind = Region::Kind;
  const auto add = [&](Span span, Kind kind) { addRegion({span, chunk, kind}, data, stated); };
  if (!places.span.empty()) add(places.span, Kind::Chunk);
  if (places.columnIndex) add(*places.columnIndex, Kind::ColumnIndex);
  if (places.offsetIndex) add(*places.offsetIndex, Kind::OffsetIndex);
  if (places.bloomFilter) add(*places.bloomFilter, Kind::BloomFilter);
  // file_offset may point at a copy of the metadata after the chunk, or miss it by WriterBug::OffsetPastChunk.
  const auto pointedAt = static_cast<uint64_t>(places.fileOffset);
  const uint64_t endFromDataPage = static_cast<uint64_t>(places.dataPageOffset) + places.span.size();
  if (!places.span.empty() && (pointedAt == places.span.end || pointedAt == endFromDataPage))
    add({places.span.end, places.span.end}, Kind::InlineMetadata);
}

}  // namespace

void addStatedRegions(const File& file, ChunkId first, uint32_t count, std::vector<Region>& stated) {
  const Footer& footer = file.footer();
  const RowGroup& group = footer.rowGroups[first.rowGroup];
  const Span data = file.dataSpan();
  ChunkPlaces places;
  for (ChunkId id = first; id.column - first.column < count; ++id.column) {
    if (id.column >= group.chunkCount ||
        !skimPlaces(footer.cached.bytes.subspan(footer.chunkStarts[group.firstChunk + id.column]), places))
      places = placesOf(file.chunk(id));
    addRegionsOf(id, places, data, stated);
  }
}

bool precedes(const Region& a, const Region& b) {
  if (a.span.start != b.span.start) return a.span.start < b.span.start;
  const bool isCopy = a.kind == Region::Kind::InlineMetadata;
  return isCopy != (b.kind == Region::Kind::InlineMetadata) ? isCopy : a.chunk < b.chunk;
}

void tile(std::vector<Region>& regions, Span data) {
  // The list is changed in place, since it is large and gaps are few.
  std::vector<Region> gaps;
  size_t kept = 0;
  uint64_t covered = data.start;
  for (size_t at = 0; at < regions.size(); ++at) {
    Region region = regions[at];
    if (region.span.empty()) {
      if (region.span.start < covered) continue;
      region.span.end = at + 1 < regions.size() ? regions[at + 1].span.start : data.end;
    }
    region.span = region.span.clippedTo({covered, data.end});
    if (region.span.empty()) continue;
    if (region.span.start > covered) gaps.push_back({{covered, region.span.start}});
    regions[kept++] = region;
    covered = region.span.end;
  }
  if (covered < data.end) gaps.push_back({{covered, data.end}});
  regions.resize(kept + gaps.size());
  for (size_t end = regions.size(); !gaps.empty(); gaps.pop_back()) {
    while (kept > 0 && regions[kept - 1].span.start > gaps.back().span.start) regions[--end] = regions[--kept];
    regions[--end] = gaps.back();
  }
}

}  // namespace underlay
