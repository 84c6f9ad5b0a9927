#include "analysis/recover/page_inventory.hpp"

#include "analysis/check/required_fields.hpp"
#include "codec/checksum.hpp"
#include "format/spec/footer.hpp"
#include "format/spec/pages.hpp"
#include "format/statistics.hpp"
#include "text/format.hpp"
#include "thrift/struct_writer.hpp"

namespace underlay::recover {
namespace {

/// Only long bounds make a copy of metadata larger than the first of these.
constexpr uint64_t kStructWindows[] = {16 << 10, 4 << 20};
/// parquet-java pads with zeros up to the file system's next block, which is a multiple of this.
constexpr uint64_t kPaddingUnit = 1 << 20;

/// The bytes of the struct that `held` begins with, if it has all the required fields of `spec`.
std::optional<Bytes> structAt(const CachedBytes& cached, const thrift::StructSpec& spec) try {
  Cursor cursor = cached.cursor();
  if (!check::lackingFields(cursor, spec).empty()) return std::nullopt;
  return cached.at(cursor.since(cached.start));
} catch (const Fault&) {
  return std::nullopt;
}

/// Whether these are the first bytes of a ColumnIndex, an OffsetIndex or FileMetaData.
bool beginsTail(Bytes bytes) {
  using thrift::Wire;
  constexpr uint8_t kNextList = 0x19;
  constexpr uint8_t kNextI32 = 0x15;
  if (bytes.size() < 4) return false;
  const auto elementOf = [](uint8_t header) { return static_cast<Wire>(header & 15); };
  if (bytes[0] == kNextList) return thrift::isBool(elementOf(bytes[1])) || elementOf(bytes[1]) == Wire::Struct;
  return bytes[0] == kNextI32 && bytes[2] == kNextList && elementOf(bytes[3]) == Wire::Struct;
}

Chunk everythingIn(const File& file) {
  Chunk chunk = file.unlistedPages();
  // A damaged length may put the footer's start among the pages.
  chunk.span.end = file.source().size();
  return chunk;
}

}  // namespace

PageInventory::PageInventory(const File& file)
    : file_(file), everything_(everythingIn(file)), walker_(file, everything_) {}

void PageInventory::run() {
  while (ending.empty()) {
    Page page;
    if (!walker_.peek(page)) {
      stop(nullptr);
    } else if (page.sound() && page.header.holdsValues()) {
      add(page);
      walker_.advance(page);
    } else if (page.sound() || !passOver(page.span.end)) {
      stop(&page);
    }
    file_.source().work().checkpoint("Finding pages", walker_.state.offset, everything_.span.end);
  }
}

void PageInventory::add(const Page& page) {
  FoundPage found{page.span, page.header};
  found.header.statistics = {};
  const Statistics statistics = readStatistics(page.header.statistics);
  if (statistics.min && statistics.max && statistics.min->size() == statistics.max->size()) {
    found.boundSize = statistics.min->size();
    const size_t kept = std::min(statistics.min->size(), found.min.size());
    std::copy_n(statistics.min->begin(), kept, found.min.begin());
    std::copy_n(statistics.max->begin(), kept, found.max.begin());
  }
  // A row group without rows leaves empty dictionaries that no page uses.
  if (found.isDictionary() && !pages.empty() && pages.back().isDictionary() && pages.back().header.numValues == 0)
    pages.pop_back();
  if (!pages.empty()) found.dictionary = pages.back().dictionary;
  if (found.isDictionary()) found.dictionary = pages.size();
  pages.push_back(found);
  endsRowGroup = false;
}

bool PageInventory::passOverStruct(const CachedBytes& cached) {
  const std::optional<Bytes> chunk = structAt(cached, spec::kColumnChunk);
  const std::optional<Bytes> metadata =
      chunk ? thrift::encodedField(*chunk, spec::kColumnChunk["meta_data"]) : structAt(cached, spec::kColumnMetaData);
  if (metadata) {
    const std::optional<Bytes> path = thrift::encodedField(*metadata, spec::kColumnMetaData["path_in_schema"]);
    if (path && !pages.empty() && !pages.back().endsChunk) pages.back().pathHash = xxHash64(*path);
    marksChunks = true;
    walker_.state.offset += chunk.value_or(*metadata).size();
    return true;
  }
  const std::optional<Bytes> filter = structAt(cached, spec::kBloomFilterHeader);
  if (!filter) return false;
  Cursor size(*thrift::encodedField(*filter, spec::kBloomFilterHeader["numBytes"]));
  walker_.state.offset += filter->size() + thrift::readAs<uint32_t>(size);
  endsRowGroup = true;
  return true;
}

bool PageInventory::passOver(uint64_t nextHeader) {
  const uint64_t start = walker_.state.offset;
  for (const uint64_t window : kStructWindows) {
    const CachedBytes cached = file_.source().require(Span{start, start + window}.clippedTo(everything_.span),
                                                      Phase::Data, "the bytes between pages");
    const Bytes gap = cached.at(Span{start, nextHeader}.clippedTo(cached.span()));
    if (nextHeader % kPaddingUnit == 0 && std::ranges::all_of(gap, [](uint8_t byte) { return byte == 0; })) {
      walker_.state.offset = nextHeader;
    } else if (beginsTail(cached.bytes)) {
      if (!file_.trailer().hasMagic) footerRemnant = cached;
      return false;
    } else if (!passOverStruct(cached)) {
      continue;
    }
    if (!pages.empty()) pages.back().endsChunk = true;
    return true;
  }
  return false;
}

void PageInventory::stop(const Page* unread) {
  const uint64_t offset = std::min(walker_.state.offset, everything_.span.end);
  const CachedBytes next = file_.source().require(Span{offset, offset + 4}.clippedTo(everything_.span), Phase::Data,
                                                  "the bytes after the pages");
  constexpr std::string_view kDictionaryHeader = "\x15\x04\x15";
  const bool atTail = beginsTail(next.bytes);
  endsRowGroup |= atTail;
  endsChunk =
      endsRowGroup || asText(next.bytes).starts_with(kDictionaryHeader) || (!pages.empty() && pages.back().endsChunk);
  if (atTail) {
    ending = format("what is left of the indexes and the footer begins at offset {}", offset);
  } else if (unread == nullptr) {
    ending = format("the file ends at offset {}", offset);
  } else if (unread->fault && unread->fault->code == "page-out-of-bounds") {
    ending = format("the page at offset {} runs past the end of the file", offset);
  } else {
    ending = format("no page can be read at offset {}", offset);
  }
}

void PageInventory::stopAt(uint32_t page, std::string why) {
  endsRowGroup = false;
  endsChunk = pages[page].isDictionary();
  pages.resize(page);
  ending = std::move(why);
}

}  // namespace underlay::recover
