#include "simulate/contents.hpp"

#include "bytes/utf8.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

constexpr size_t kMostColumnsNamed = 3;

bool isChunk(const RequestedRange& part) { return part.kind == RequestedRange::Kind::Chunk; }

/// The parts of one kind that a range holds.
struct HeldParts {
  std::vector<uint32_t> columns;
  uint32_t firstRowGroup = UINT32_MAX;
  uint32_t lastRowGroup = 0;
  size_t count = 0;
  size_t cut = 0;

  void add(const RequestedRange& part, Span span) {
    const auto place = std::ranges::lower_bound(columns, part.chunk.column);
    if (place == columns.end() || *place != part.chunk.column) columns.insert(place, part.chunk.column);
    firstRowGroup = std::min(firstRowGroup, part.chunk.rowGroup);
    lastRowGroup = std::max(lastRowGroup, part.chunk.rowGroup);
    ++count;
    if (!span.contains(part.span)) ++cut;
  }

  std::string firstName(const Schema& schema) const { return shortened(schema.column(columns[0]).dottedName(), 100); }

  std::string place(const Schema& schema) const {
    std::string names = firstName(schema);
    for (size_t at = 1; at < std::min(columns.size(), kMostColumnsNamed); ++at)
      names += ", " + shortened(schema.column(columns[at]).dottedName(), 100);
    if (columns.size() > kMostColumnsNamed) {
      names = columns.size() == schema.columns().size()
                  ? "all " + plural(columns.size(), "column")
                  : format("{} and {} more", names, grouped(columns.size() - kMostColumnsNamed));
    }
    if (firstRowGroup == lastRowGroup) return format("{} in row group {}", names, firstRowGroup);
    return format("{} in row groups {} to {}", names, firstRowGroup, lastRowGroup);
  }
};

}  // namespace

void FileContents::load(Work& work) {
  using Kind = RequestedRange::Kind;
  if (isLoaded_) return;
  const Span data = file_.dataSpan();
  const auto add = [&](Span span, Kind kind, ChunkId id) {
    if (!span.clippedTo(data).empty()) parts_.push_back({span.clippedTo(data), kind, id});
  };
  const size_t columns = file_.schema().columns().size();
  while (nextRowGroup_ < file_.rowGroups().size()) {
    for (uint32_t column = 0; column < columns; ++column) {
      const Chunk chunk = file_.chunk({nextRowGroup_, column});
      add(chunk.span, Kind::Chunk, chunk.id);
      add(chunk.columnIndex.value_or(Span{}), Kind::ColumnIndex, chunk.id);
      add(chunk.offsetIndex.value_or(Span{}), Kind::OffsetIndex, chunk.id);
      // A filter of no stated length runs up to the next part.
      if (chunk.bloomOffset)
        add({*chunk.bloomOffset, chunk.bloomLength ? *chunk.bloomOffset + *chunk.bloomLength : data.end},
            Kind::BloomFilter, chunk.id);
    }
    work.spend(kEffortOfChunk * columns);
    work.checkpoint("Placing chunks", ++nextRowGroup_, file_.rowGroups().size());
  }
  std::ranges::sort(parts_, {}, &RequestedRange::span);
  for (size_t at = 1; at < parts_.size(); ++at)
    parts_[at - 1].span.end = std::min(parts_[at - 1].span.end, parts_[at].span.start);
  std::erase_if(parts_, [](const RequestedRange& part) { return part.span.empty(); });
  isLoaded_ = true;
}

std::span<const RequestedRange> FileContents::partsIn(Span span) const {
  const auto first =
      std::ranges::upper_bound(parts_, span.start, {}, [](const RequestedRange& part) { return part.span.end; });
  return {first, std::ranges::lower_bound(first, parts_.end(), span.end, {},
                                          [](const RequestedRange& part) { return part.span.start; })};
}

bool FileContents::hasData(Span span) const { return std::ranges::any_of(partsIn(span), isChunk); }

bool FileContents::hasIndexes(Span span) const { return !std::ranges::all_of(partsIn(span), isChunk); }

bool FileContents::cutsChunk(uint64_t end) const {
  const std::span<const RequestedRange> next = partsIn({end, end + 1});
  return !next.empty() && isChunk(next[0]) && next[0].span.start < end;
}

Reason FileContents::describe(Work& work, Span span) const {
  const uint64_t size = file_.source().size;
  if (span.size() == size) return {"whole file", "the whole file, footer and all"};
  if (span.start + kTrailerBytes >= size) return {"trailer", "the trailer: the footer's length and the magic"};
  HeldParts chunks;
  HeldParts filters;
  HeldParts indexes;
  for (const RequestedRange& part : partsIn(span)) {
    HeldParts& metadata = part.kind == RequestedRange::Kind::BloomFilter ? filters : indexes;
    (isChunk(part) ? chunks : metadata).add(part, span);
  }
  work.spend(kEffortOfChunk * (1 + chunks.count + filters.count + indexes.count));

  const Schema& schema = file_.schema();
  Reason reason;
  const auto add = [&](const std::string& label, const std::string& why) {
    if (reason.label.empty()) reason.label = label;
    reason.why += (reason.why.empty() ? "" : "; ") + why;
  };
  const Span footer = file_.trailer().footer;
  if (span.overlaps(footer)) add("footer", span.contains(footer) ? "the footer" : "part of the footer");
  if (chunks.count == 1) {
    add(chunks.firstName(schema), format("{}the chunk of {}", chunks.cut > 0 ? "part of " : "", chunks.place(schema)));
  } else if (chunks.count > 1) {
    add(format("{} +{}", chunks.firstName(schema), grouped(chunks.count - 1)),
        format("{}{} of {}", plural(chunks.count, "chunk"), chunks.cut > 0 ? format(" ({} in part)", chunks.cut) : "",
               chunks.place(schema)));
  }
  if (filters.count > 0) {
    add("Bloom " + filters.firstName(schema), format("{}the Bloom filter{} of {}", filters.cut > 0 ? "part of " : "",
                                                     filters.count > 1 ? "s" : "", filters.place(schema)));
  }
  if (indexes.count > 0) add("page index", "the page index of " + indexes.place(schema));
  if (!reason.why.empty()) return reason;
  if (span.end <= file_.dataSpan().start) return {"magic", "the opening magic"};
  return {"other", "bytes that the footer does not describe"};
}

}  // namespace underlay
