#include "analysis/recover/probe.hpp"

#include "analysis/check/required_fields.hpp"
#include "format/spec/footer.hpp"
#include "format/spec/pages.hpp"
#include "format/trailer.hpp"
#include "text/format.hpp"
#include "thrift/struct_writer.hpp"

namespace underlay::recover {
namespace {

using Kind = Structure::Kind;

/// Only long bounds or a large index need the second.
constexpr uint64_t kStructWindows[] = {16 << 10, 4 << 20};
constexpr uint64_t kProbeStep = 1 << 20;

/// Headers of Thrift fields whose id is one more than the last.
constexpr uint8_t kNextI32 = 0x15;
constexpr uint8_t kNextI64 = 0x16;
constexpr uint8_t kNextList = 0x19;
constexpr uint8_t kNextStruct = 0x1c;
/// A ColumnChunk begins with its second field.
constexpr uint8_t kSecondI64 = 0x26;

/// Tells the structures apart by the types of their first fields. If the bytes end first, it is one that fits so far.
Kind guessKind(Bytes bytes) {
  using thrift::Wire;
  size_t at = 1;
  const auto next = [&](uint8_t atEnd) { return at < bytes.size() ? bytes[at++] : atEnd; };
  const auto skipVarint = [&] {
    while (at < kLongestVarint && next(0) >= 0x80) continue;
  };
  if (bytes[0] == kNextList) {
    const uint8_t list = next(static_cast<uint8_t>(Wire::True));
    if (list >> 4 == 15) skipVarint();
    const auto element = static_cast<Wire>(list & 15);
    if (thrift::isBool(element)) return next(0) <= 2 ? Kind::ColumnIndex : Kind::Unknown;
    return element == Wire::Struct && next(kNextI64) == kNextI64 ? Kind::OffsetIndex : Kind::Unknown;
  }
  skipVarint();
  if (bytes[0] == kSecondI64) return next(kNextStruct) == kNextStruct ? Kind::ChunkMetadata : Kind::Unknown;
  if (bytes[0] != kNextI32) return Kind::Unknown;
  const bool isSmall = bytes.size() < 2 || bytes[1] < 16;
  switch (next(isSmall ? kNextI32 : kNextStruct)) {
    case kNextI32: return isSmall ? Kind::Page : Kind::Unknown;
    case kNextStruct: return Kind::BloomFilter;
    case kNextList:
      if (!isSmall) return Kind::Unknown;
      return static_cast<Wire>(next(0) & 15) == Wire::Struct ? Kind::Footer : Kind::ChunkMetadata;
    default: return Kind::Unknown;
  }
}

/// Reads the struct that `found.kind` names, and throws a Fault unless it is one.
void parseStructure(Structure& found) {
  Cursor cursor = found.bytes.cursor();
  const Bytes bytes = found.bytes.bytes;
  const auto require = [&](const thrift::StructSpec& spec) {
    if (!check::lackingFields(cursor, spec).empty()) throw Fault{};
  };
  uint64_t bodySize = 0;
  if (found.kind == Kind::Page) {
    found.header = readPageHeader(cursor);
    bodySize = found.header.storedSize;
  } else if (found.kind == Kind::BloomFilter) {
    require(spec::kBloomFilterHeader);
    Cursor size(bytes.subspan(1));
    bodySize = thrift::readAs<uint32_t>(size);
  } else if (found.kind != Kind::ChunkMetadata) {
    require(found.kind == Kind::ColumnIndex ? spec::kColumnIndex : spec::kOffsetIndex);
  } else if (bytes[0] == kSecondI64) {
    require(spec::kColumnChunk);
    found.metadata = thrift::encodedField(bytes, spec::kColumnChunk["meta_data"]).value_or(Bytes{});
  } else {
    require(spec::kColumnMetaData);
    found.metadata = bytes;
  }
  found.span.end = cursor.position() + bodySize;
}

}  // namespace

CachedBytes Probe::read(Work& work, Span span) {
  if (std::optional<CachedBytes> cached = work.find(source_, span)) return *std::move(cached);
  work.ask(source_, {span, Phase::Data, "pages to recover"}, span.end + 2 * kProbeStep);
}

Structure Probe::identify(Work& work, Span within) {
  constexpr uint64_t kEffortOfLook = 256;
  work.spend(kEffortOfLook);
  Structure found{.span = {within.start, within.start}};
  if (within.empty()) return found;
  for (const uint64_t window : kStructWindows) {
    found.bytes = read(work, {within.start, std::min(within.start + window, within.end)});
    const Bytes bytes = found.bytes.bytes;
    if (bytes[0] == 0) return {.kind = Kind::Zeros, .span = {within.start, endOfZeros(work, within)}};
    if (asText(bytes).starts_with(kMagic))
      return {.kind = Kind::Magic, .span = {within.start, within.start + kMagicBytes}};
    found.kind = guessKind(bytes);
    if (found.kind == Kind::Unknown || found.kind == Kind::Footer) return found;
    try {
      parseStructure(found);
      return found;
    } catch (const Fault& fault) {
      if (fault.code != kTruncated) break;
      found.isCutShort = found.bytes.span().end == within.end;
      if (found.isCutShort) return found;
    }
  }
  found.kind = Kind::Unknown;
  return found;
}

uint64_t Probe::endOfZeros(Work& work, Span within) {
  uint64_t& end = zerosAfter_.try_emplace(within.start, within.start).first->second;
  while (end < within.end) {
    const CachedBytes cached = read(work, {end, std::min(end + kStructWindows[0], within.end)});
    for (const uint8_t byte : cached.bytes) {
      if (byte != 0) return end;
      ++end;
    }
    work.checkpoint("Passing over zeros", end, within.end);
  }
  return within.end;
}

uint64_t Probe::startOfTrailingZeros(Work& work, Span within) {
  uint64_t& start = zerosBefore_.try_emplace(within.end, within.end).first->second;
  while (start > within.start) {
    const CachedBytes cached = work.require(source_, {start - std::min(kProbeStep, start - within.start), start},
                                            Phase::Data, "the end of the data");
    for (; start > cached.start; --start) {
      if (cached.bytes[start - 1 - cached.start] != 0) return start;
    }
    work.checkpoint("Passing over zeros", within.end - start, within.size());
  }
  return within.start;
}

bool Probe::damageBeginsAt(Work& work, uint64_t offset) {
  std::array<uint8_t, 12> around{};
  std::ranges::copy(read(work, {offset - 1, std::min(offset - 1 + around.size(), source_.size)}).bytes, around.begin());
  const std::span<uint8_t> after = std::span(around).subspan(1);
  // A fill of one value, which the byte before does not have.
  if (around[0] != after[0] && std::ranges::count(after.first(4), after[0]) == 4) return true;
  // One changed byte in what is otherwise the beginning of a header.
  const int intact = (after[0] == kNextI32 ? 1 : 0) + ((after[1] & ~6) == 0 ? 1 : 0) + (after[2] == kNextI32 ? 1 : 0);
  if (intact == 3) return true;
  after[0] = after[2] = kNextI32;
  after[1] = 0;
  return intact == 2 && mayBeginPageHeader(after);
}

bool hasChecksum(const PageHeader& header, Codec codec) {
  // Version 2 keeps its levels outside the compressed part.
  return header.crc || (codec == Codec::Gzip && header.type != PageType::DataV2);
}

std::string describeZeroFill(const CachedBytes& body, const PageHeader& header, Codec codec, Span* lone) {
  constexpr size_t kShortestRun = 64;
  constexpr size_t kShortestFill = 256;
  constexpr uint64_t kDiskBlock = 4096;
  constexpr uint64_t kChanceZeros = 8;
  if (hasChecksum(header, codec)) return "";
  const auto describe = [](Span run, std::string_view clause) {
    return format("the {} bytes from offset {} are all zero, {}", grouped(run.size()), run.start, clause);
  };
  // These would have replaced a long run by a copy. Zstandard and Brotli may store a block as it is, runs and all.
  const bool removesRuns =
      header.isCompressed && (codec == Codec::Snappy || codec == Codec::Lz4 || codec == Codec::Lz4Raw);
  const uint64_t valuesFrom = body.start + header.repetitionBytes + header.definitionBytes;
  const Bytes bytes = body.bytes;
  uint32_t runs = 0;
  Span last;
  for (size_t at = 0; at < bytes.size(); at += kShortestRun) {
    size_t start = at;
    while (at < bytes.size() && bytes[at] == 0) ++at;
    if (at == start) continue;
    while (start > 0 && bytes[start - 1] == 0) --start;
    if (at - start < kShortestRun) continue;
    ++runs;
    last = {body.start + start, body.start + at};
    if (last.size() >= kDiskBlock && (0 - last.start) % kDiskBlock < kChanceZeros &&
        last.end % kDiskBlock < kChanceZeros)
      return describe(last, "and fill whole disk blocks");
    if (removesRuns && last.size() >= kShortestFill && last.start >= valuesFrom)
      return describe(last, "which the page's codec would not have written");
  }
  // Sparse values have many runs, and sorted ones have theirs at an end. Highly compressed bits may be anything.
  const bool isStoredAsItIs = uint64_t{header.storedSize} * 11 > uint64_t{header.uncompressedSize} * 10;
  const bool isLone = isStoredAsItIs && runs == 1 && last.size() >= 2 * kShortestFill &&
                      last.start > valuesFrom + kShortestRun && last.end < body.span().end;
  if (!isLone) return "";
  if (lone != nullptr) *lone = last;
  return describe(last, "unlike any others in their page");
}

bool mayBeZeroValues(Span run, const CachedBytes& body, const PageHeader& header, const SchemaNode& column) {
  constexpr uint64_t kSector = 512;
  constexpr uint64_t kNeighbours = 32;
  const uint64_t width = std::max<uint64_t>(column.valueWidth(), 1);
  const bool isFloat = column.physical() == PhysicalType::Float || column.physical() == PhysicalType::Double;
  // The high bytes of a small integer lengthen the run.
  if ((0 - run.start) % kSector < (isFloat ? 2 : 8) && run.end % kSector < 8) return false;
  if (header.isData() && header.encoding != Encoding::Plain) return header.encoding == Encoding::ByteStreamSplit;
  if (!isFloat) return true;
  // The values end where the page does, or 8 bytes before. A float's last byte holds its exponent, so the run must
  // begin where a value does. It may take in the low bytes of the next value, if other values are as round.
  const uint64_t end = body.span().end;
  if ((end - run.start) % width != 0) return false;
  const uint64_t lowZeros = (run.end - run.start) % width;
  bool areRound = lowZeros < 2;
  for (uint64_t at = run.end - lowZeros + width; at < std::min(end, run.end + kNeighbours * width); at += width)
    areRound |= load<uint16_t>(&body.bytes[at - body.start]) == 0;
  return areRound;
}

}  // namespace underlay::recover
