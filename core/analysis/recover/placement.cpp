#include "analysis/recover/placement.hpp"

#include <utility>

#include "format/spec/footer.hpp"
#include "thrift/struct_writer.hpp"
#include "values/bounds.hpp"

namespace underlay::recover {

Placement::Placement(const File& file, const Part& part, Probe& probe)
    : file_(file),
      probe_(probe),
      displacement_(file),
      listsAll_(part.listsAll),
      shift_(static_cast<int64_t>(part.span.start)),
      keptEnd_(part.span.start + kMagicBytes) {}

Span Placement::spanOf(uint32_t rowGroup) {
  const File shifted = file_.shiftedBy(shift_);
  Span whole;
  for (uint32_t column = 0; column < file_.rowGroups()[rowGroup].chunkCount; ++column) {
    const Span span = shifted.chunk({rowGroup, column}).span;
    if (span.empty()) continue;
    whole = {whole.empty() ? span.start : std::min(whole.start, span.start), std::max(whole.end, span.end)};
  }
  return whole;
}

std::optional<int64_t> Placement::nextShift(Work& work, uint32_t rowGroup) {
  if (tried_ == 0) {
    ++tried_;
    return shift_;
  }
  if (!listsAll_ || displacement_.gap == shift_) return std::nullopt;
  if (tried_ == 1) {
    ++tried_;
    // No bytes are kept twice.
    const auto start = static_cast<int64_t>(spanOf(rowGroup).start - shift_ + displacement_.gap);
    if (std::cmp_greater_equal(start, keptEnd_)) return displacement_.gap;
  }
  // The first row group to fail is the one that the accident hit.
  if (tried_ > 2 || !lastWasDropped_) return std::nullopt;
  listHeaders(work);
  ++tried_;
  return searchForShift(work, rowGroup);
}

void Placement::settle(uint32_t rowGroup, std::optional<int64_t> keptAt) {
  tried_ = 0;
  lastWasDropped_ = !keptAt;
  shift_ = keptAt.value_or(shift_);
  if (keptAt) keptEnd_ = std::max(keptEnd_, spanOf(rowGroup).end);
}

void Placement::listHeaders(Work& work) {
  constexpr uint64_t kStep = 64 << 10;
  constexpr uint64_t kOverlap = 16;
  const uint64_t limit = file_.dataSpan().end;
  for (listedTo_ = std::max(listedTo_, keptEnd_); listedTo_ < limit;) {
    const uint64_t end = std::min(listedTo_ + kStep, limit);
    const CachedBytes cached = probe_.read(work, {listedTo_, std::min(end + kOverlap, limit)});
    for (; listedTo_ < end; ++listedTo_) {
      if (mayBeginPageHeader(cached.bytes.subspan(listedTo_ - cached.start)) &&
          probe_.identify(work, {listedTo_, limit}).kind == Structure::Kind::Page) {
        headers_.push_back(listedTo_);
      }
    }
    work.checkpoint("Searching for row groups", listedTo_, limit);
  }
}

std::vector<uint64_t> Placement::statedHeaders(uint32_t rowGroup) {
  std::vector<uint64_t> offsets;
  for (uint32_t column = 0; column < file_.rowGroups()[rowGroup].chunkCount; ++column) {
    const Chunk chunk = file_.chunk({rowGroup, column});
    offsets.push_back(chunk.span.start);
    if (std::cmp_greater(chunk.dataPageOffset, chunk.span.start)) offsets.push_back(chunk.dataPageOffset);
  }
  return offsets;
}

std::optional<int64_t> Placement::searchForShift(Work& work, uint32_t rowGroup) {
  const std::vector<uint64_t> stated = statedHeaders(rowGroup);
  if (stated.empty()) return std::nullopt;
  // Chunks of one size would also fit one column further on.
  const uint32_t chunks = file_.rowGroups()[rowGroup].chunkCount;
  bool sizesDiffer = chunks == 1;
  for (uint32_t column = 1; column < chunks; ++column)
    sizesDiffer |= file_.chunk({rowGroup, column}).storedSize != file_.chunk({rowGroup, 0}).storedSize;
  work.spend(headers_.size() * 64);
  std::optional<int64_t> found;
  for (const uint64_t header : headers_) {
    const uint64_t shift = header - stated[0];
    const auto hasHeader = [&](uint64_t offset) { return std::ranges::binary_search(headers_, offset + shift); };
    if (header < keptEnd_ || !std::ranges::all_of(stated, hasHeader)) continue;
    if (found || !sizesDiffer) return std::nullopt;
    found = shift;
  }
  return found;
}

Structure::Kind Placement::statedAt(uint64_t offset) {
  using enum Structure::Kind;
  constexpr int kKindBits = 4;
  if (landmarks_.empty()) {
    const auto mark = [&](uint64_t at, Structure::Kind kind) {
      landmarks_.push_back(at << kKindBits | static_cast<uint64_t>(kind));
    };
    for (uint32_t group = 0; group < file_.rowGroups().size(); ++group) {
      for (uint32_t column = 0; column < file_.rowGroups()[group].chunkCount; ++column) {
        const Chunk chunk = file_.chunk({group, column});
        mark(chunk.span.start, Page);
        if (std::cmp_equal(chunk.fileOffset, chunk.span.end)) mark(chunk.span.end, ChunkMetadata);
        if (chunk.bloomOffset) mark(*chunk.bloomOffset, BloomFilter);
        if (chunk.columnIndex) mark(chunk.columnIndex->start, ColumnIndex);
        if (chunk.offsetIndex) mark(chunk.offsetIndex->start, OffsetIndex);
      }
    }
    mark(displacement_.describedEnd, Footer);
    std::ranges::sort(landmarks_);
  }
  const auto found = std::ranges::lower_bound(landmarks_, offset << kKindBits);
  if (found == landmarks_.end() || *found >> kKindBits != offset) return Unknown;
  return static_cast<Structure::Kind>(*found % (1 << kKindBits));
}

bool Placement::beginsWithOwnPage(Work& work, uint32_t rowGroup, int64_t shift, int64_t otherShift) try {
  // Smaller pages would too often divide the distance by chance.
  constexpr uint64_t kSmallestUniformPage = 256;
  const Chunk own = file_.shiftedBy(shift).chunk({rowGroup, 0});
  const Structure first = probe_.identify(work, own.span);
  if (own.fault || first.kind != Structure::Kind::Page || first.isCutShort) return true;
  const uint64_t rivalStart = own.span.start - otherShift;
  // The footer does not list the later pages of a chunk, but where they are of one size they lie at its multiples.
  const bool mayBeLaterPage = first.header.isData() && first.span.size() >= kSmallestUniformPage &&
                              std::abs(shift - otherShift) % first.span.size() == 0;
  if (statedAt(rivalStart) != Structure::Kind::Page && !mayBeLaterPage) return true;

  std::optional<Chunk> rival;
  for (uint32_t group = 0; group < file_.rowGroups().size(); ++group) {
    for (uint32_t column = 0; column < file_.rowGroups()[group].chunkCount; ++column) {
      if (Chunk chunk = file_.chunk({group, column}); chunk.span.start == rivalStart) rival = std::move(chunk);
    }
  }
  const auto dictionarySize = [](const Chunk& chunk) { return chunk.dataPageOffset - chunk.span.start; };
  if (rival && first.header.type == PageType::Dictionary && dictionarySize(*rival) != first.span.size() &&
      dictionarySize(file_.chunk({rowGroup, 0})) == first.span.size()) {
    return true;
  }

  PageWalker walker(file_, own, {.bodies = true});
  Page page;
  while (walker.peek(work, page) && page.role != Page::Role::Data) walker.advance(work, page);
  if (!walker.peek(work, page)) return false;
  PageDecoder(file_, own, walker).decode(work, page, decoded_);
  if (decoded_.values.count == 0) return false;
  const Bytes value = decoded_.values[0];
  const Order order = orderOf(*own.column);
  const auto boundsOf = [&](const Chunk& chunk) {
    return trustedBounds(file_, *own.column, readStatistics(chunk.statistics), &chunk);
  };
  const auto excludesValue = [&](const Bounds& bounds) {
    return bounds.min && bounds.max &&
           (compare(order, value, *bounds.min) < 0 || compare(order, value, *bounds.max) > 0);
  };
  const Bounds bounds = boundsOf(own);
  if (!bounds.min || excludesValue(bounds)) return false;
  if (rival && rival->column == own.column) return excludesValue(boundsOf(*rival));
  // A rising column begins with its minimum, and no other page does.
  const Bytes last = decoded_.values[decoded_.values.count - 1];
  return compare(order, value, *bounds.min) == 0 && compare(order, value, last) < 0;
} catch (const Fault&) {
  return false;
}

bool Placement::beginsAfterAccident(Work& work, uint32_t rowGroup, int64_t shift) {
  return shift == shift_ || beginsWithOwnPage(work, rowGroup, shift, shift_);
}

bool Placement::isFollowedAsStated(Work& work, uint64_t end, const Structure& next, int64_t shift,
                                   std::optional<uint32_t> nextGroup) {
  using enum Structure::Kind;
  const uint64_t stated = end - shift;
  const uint64_t footerStart = file_.dataSpan().end;
  const bool isKnown = end == footerStart || (next.kind >= Page && !next.isCutShort);
  if (listsAll_ && displacement_.isExplainedBy(shift)) {
    // No length has changed from here on. Bytes that were overwritten may still include the end of the page.
    return isKnown || statedAt(stated) == Unknown || (displacement_.gap == shift && probe_.damageBeginsAt(work, end));
  }
  const Structure::Kind expected = statedAt(stated);
  if (next.kind == Zeros) {
    const bool padsToPage = expected == Unknown && statedAt(next.span.end - shift) == Page;
    return padsToPage || (expected == Footer && next.span.end == footerStart);
  }
  if (!isKnown || !listsAll_) return isKnown;
  if (next.kind != expected && next.kind != ChunkMetadata && !(next.kind == Page && expected == Unknown)) return false;
  // The bytes that the file lacks or has too many of may be just as many as bring another such structure to this place.
  if (!nextGroup) return true;
  if (next.kind == Page && *nextGroup < file_.rowGroups().size())
    return beginsWithOwnPage(work, *nextGroup, shift, displacement_.gap);
  if (statedAt(end - displacement_.gap) != next.kind) return true;
  if (next.kind != ChunkMetadata) return false;
  // A copy of metadata says whose it is.
  const uint32_t group = *nextGroup - 1;
  const auto offsetIn = [](Bytes metadata) {
    return asText(thrift::encodedField(metadata, spec::kColumnMetaData["data_page_offset"]).value_or(Bytes{}));
  };
  const Bytes own = file_.footer().cached.at(file_.chunk({group, file_.rowGroups()[group].chunkCount - 1}).described);
  return offsetIn(next.metadata) ==
         offsetIn(thrift::encodedField(own, spec::kColumnChunk["meta_data"]).value_or(Bytes{}));
}

}  // namespace underlay::recover
