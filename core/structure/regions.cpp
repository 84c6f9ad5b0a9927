#include "structure/regions.hpp"

#include "format/chunk_places.hpp"

namespace underlay {
namespace {

ChunkPlaces placesIn(const File& file, ChunkId id) {
  const Footer& footer = file.footer();
  const RowGroup& group = footer.rowGroups[id.rowGroup];
  if (id.column < group.chunkCount) {
    const uint32_t start = footer.chunkStarts[group.firstChunk + id.column];
    if (const std::optional<ChunkPlaces> places = skimPlaces(footer.cached.bytes.subspan(start))) return *places;
  }
  return placesOf(file.chunk(id));
}

}  // namespace

void addStatedRegions(const File& file, ChunkId chunk, std::vector<Region>& stated) {
  using Kind = Region::Kind;
  const ChunkPlaces places = placesIn(file, chunk);
  const Span data = file.dataSpan();
  const auto add = [&] [[gnu::noinline]] (Span span, Kind kind) {
    if (data.contains(span.start)) stated.push_back({span.clippedTo(data), chunk, kind});
  };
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
