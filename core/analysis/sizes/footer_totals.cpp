#include "analysis/sizes/footer_totals.hpp"

#include <bit>

#include "text/format.hpp"

namespace underlay {
namespace {

constexpr uint64_t kCheapLocalBytes = 64'000'000;
constexpr uint64_t kCheapRemoteFile = 128 << 10;
constexpr size_t kCheapChunks = 20'000;
/// Keeps sums of the sizes in a damaged footer from overflowing.
constexpr int64_t kLargestClaim = int64_t{1} << 42;

uint64_t claimed(int64_t number) { return static_cast<uint64_t>(std::clamp<int64_t>(number, 0, kLargestClaim)); }

template <class Enum>
std::string namesOf(uint32_t bits) {
  std::string names;
  for (int32_t number = 31; number >= 0; --number) {
    if ((bits >> number & 1) != 0) names += (names.empty() ? "" : ", ") + nameOf(static_cast<Enum>(number));
  }
  return names;
}

/// Without encoding_stats, the list also names the encodings of the levels and of the dictionary page.
uint32_t valueEncodings(const Chunk& chunk) {
  uint32_t encodings = chunk.dataEncodings;
  if (encodings == 0) {
    encodings = chunk.encodings & ~(bitOf(Encoding::Rle) | bitOf(Encoding::BitPacked));
    if ((encodings & kDictionaryEncodings) != 0) encodings &= ~bitOf(Encoding::Plain);
    if (encodings == 0 && chunk.type == PhysicalType::Boolean) encodings = chunk.encodings & bitOf(Encoding::Rle);
  }
  return encodings;
}

SizePart partOf(Region::Kind kind) {
  switch (kind) {
    case Region::Kind::ColumnIndex:
    case Region::Kind::OffsetIndex: return SizePart::PageIndex;
    case Region::Kind::BloomFilter: return SizePart::BloomFilter;
    case Region::Kind::InlineMetadata: return SizePart::MetadataCopy;
    default: return SizePart::Unclaimed;
  }
}

}  // namespace

Codec ColumnTotals::mainCodec() const { return static_cast<Codec>(std::bit_width(codecs | 1) - 1); }

Encoding ColumnTotals::mainEncoding() const {
  using enum Encoding;
  if (2 * withDictionary > chunks) return RleDictionary;
  for (const Encoding encoding : {ByteStreamSplit, DeltaByteArray, DeltaLengthByteArray, DeltaBinaryPacked}) {
    if ((encodings & bitOf(encoding)) != 0) return encoding;
  }
  return Plain;
}

std::string codecNames(uint32_t codecs) { return namesOf<Codec>(codecs); }
std::string encodingNames(uint32_t encodings) { return namesOf<Encoding>(encodings); }

void FooterTotals::visit(const File& file, const Chunk& chunk) {
  const RowGroup& group = file.rowGroups()[chunk.id.rowGroup];
  const uint64_t dataStart = claimed(chunk.dataPageOffset);
  ChunkOutline& outline = outlines_[group.firstChunk + chunk.id.column];
  // A chunk without values may have a dictionary and no data page.
  const uint64_t dictionaryEnd = chunk.span.contains(dataStart) ? dataStart : chunk.span.end;
  outline = {static_cast<uint32_t>(std::min<uint64_t>(dictionaryEnd - chunk.span.start, UINT32_MAX)),
             chunk.codec != Codec::Uncompressed, chunk.encrypted() && !chunk.cipher};
  hasHiddenChunks_ |= outline.locked && !chunk.hasMetadata;
  if (chunk.column == nullptr) return;

  // A struct that could not be decoded has no span of its own.
  if (chunk.described != group.span) {
    sizes_.columns[chunk.id.column].add(SizePart::Footer, chunk.described.size(), paths::chunkInFooter, chunk.id);
  }
  ColumnTotals& column = columns_[chunk.id.column];
  column.statisticsBytes += chunk.statistics.size();
  column.encrypted += chunk.encrypted() ? 1 : 0;
  if (chunk.span.empty()) return;
  const uint32_t encodings = valueEncodings(chunk);
  const bool usesOne = (encodings & kDictionaryEncodings) != 0;
  ++column.chunks;
  column.withDictionary += usesOne ? 1 : 0;
  column.withStatistics += chunk.statistics.size() > 1 ? 1 : 0;
  column.withPageIndex += chunk.offsetIndex ? 1 : 0;
  column.withBloomFilter += chunk.bloomOffset ? 1 : 0;
  column.fellBack += usesOne && (encodings & ~kDictionaryEncodings) != 0 ? 1 : 0;
  if (claimed(chunk.numValues) > column.maxValues) {
    column.maxValues = claimed(chunk.numValues);
    column.fullestGroup = chunk.id.rowGroup;
  }
  column.values += claimed(chunk.numValues);
  column.stored += chunk.span.clippedTo(file.dataSpan()).size();
  column.uncompressed += claimed(chunk.uncompressedSize);
  column.dataPages += chunk.dataPageCount;
  column.codecs |= 1U << std::min(static_cast<uint32_t>(chunk.codec), 31U);
  column.encodings |= encodings;
}

void FooterTotals::addFrame(const File& file) {
  Breakdown& own = sizes_.file;
  uint64_t rest = file.trailer().footer.size();
  const uint64_t magic = file.source().size - file.dataSpan().size() - rest;
  own.add(SizePart::Magic, magic, magic, [] { return "magic"; });
  for (size_t index = 0; index < columns_.size(); ++index) {
    const SchemaNode& column = file.schema().column(index);
    Breakdown& breakdown = sizes_.columns[index];
    breakdown.add(SizePart::Footer, column.span.size(), column.span.size(),
                  [&] { return paths::schemaElement(column.index); });
    rest -= breakdown[SizePart::Footer].stored;
  }
  for (const KeyValue& entry : file.footer().keyValues) {
    const uint64_t size = entry.key.size() + entry.value.value_or("").size();
    own.add(SizePart::KeyValues, size, size, [] { return "footer/key_value_metadata"; });
    rest -= size;
  }
  own.add(SizePart::Footer, rest, rest,
          [&] { return file.trailer().footerIsEncrypted ? paths::encrypted("footer") : "footer"; });
}

void FooterTotals::addPages(const File& file, const Region& region) {
  const ChunkOutline outline = outlines_[file.rowGroups()[region.chunk.rowGroup].firstChunk + region.chunk.column];
  Breakdown& owner = sizes_.owner(region.chunk.column);
  const auto add = [&](SizePart part, uint64_t size, PathOfChunk pathOf) {
    owner.add(part, size, pathOf, region.chunk);
    if (size > 0 && outline.compressed) owner[part].uncompressedKnown = false;
  };
  if (outline.locked) return add(SizePart::Encrypted, region.span.size(), paths::chunk);
  const uint64_t dictionary = std::min<uint64_t>(outline.dictionaryBytes, region.span.size());
  add(SizePart::Dictionary, dictionary, [](ChunkId id) { return paths::chunk(id) + "/dictionary_page"; });
  add(SizePart::DataPages, region.span.size() - dictionary, paths::chunk);
}

void FooterTotals::complete(Work& work, const File& file, Layout& layout) {
  if (complete_) return;
  const std::vector<Region>& regions = layout.regions(work);
  const std::vector<RowGroup>& groups = file.rowGroups();
  columns_.resize(file.schema().columns().size());
  sizes_.columns.resize(columns_.size());
  outlines_.resize(file.footer().chunkStarts.size());
  while (nextGroup_ < groups.size()) {
    const auto group = static_cast<uint32_t>(nextGroup_++);
    for (uint32_t column = 0; column < groups[group].chunkCount; ++column) visit(file, file.chunk({group, column}));
    rowGroupBytes_ += groups[group].span.size();
    work.spend(kEffortOfChunk * groups[group].chunkCount);
    work.checkpoint("Adding up the footer", nextGroup_, groups.size());
  }

  addFrame(file);
  for (const Region& region : regions) {
    if (region.kind == Region::Kind::Chunk) continue;
    const bool isGap = region.kind == Region::Kind::Gap;
    const bool hidden = isGap && file.encryption() && (!file.readable() || hasHiddenChunks_);
    Breakdown& owner = isGap ? sizes_.file : sizes_.owner(region.chunk.column);
    owner.add(hidden ? SizePart::Encrypted : partOf(region.kind), region.span.size(), region.span.size(),
              [&] { return file.hasUnlistedPages() ? std::string(kUnlistedPagesPath) : region.path(); });
  }
  fileAroundPages_ = sizes_.file;
  for (const Region& region : regions) {
    if (region.kind == Region::Kind::Chunk) addPages(file, region);
  }
  outlines_ = {};
  complete_ = true;
}

Sizes FooterTotals::sizesAroundPages() const {
  Sizes around{sizes_.columns, fileAroundPages_};
  for (Breakdown& column : around.columns) {
    for (const SizePart part : {SizePart::Dictionary, SizePart::DataPages, SizePart::Encrypted}) column.remove(part);
  }
  return around;
}

bool FooterTotals::pagesAreCheap(const File& file) const {
  const Source& source = file.source();
  if (source.size > (source.remote ? kCheapRemoteFile : kCheapLocalBytes)) return false;
  uint64_t uncompressed = 0;
  for (const ColumnTotals& column : columns_) uncompressed += column.uncompressed;
  return uncompressed <= 2 * kCheapLocalBytes && file.footer().chunkStarts.size() <= kCheapChunks;
}

}  // namespace underlay
