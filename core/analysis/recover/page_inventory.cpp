#include "analysis/recover/page_inventory.hpp"

#include "codec/checksum.hpp"
#include "format/spec/footer.hpp"
#include "format/statistics.hpp"
#include "text/format.hpp"
#include "thrift/struct_writer.hpp"

namespace underlay::recover {
namespace {

/// parquet-java pads with zeros up to the file system's next block, which is a multiple of this.
constexpr uint64_t kPaddingUnit = 1 << 20;
constexpr uint64_t kLongestRemnant = 4 << 20;
/// A small INT64 ends in this many.
constexpr uint64_t kZerosOfAnyPage = 7;
constexpr uint64_t kCountedZeros = 64;
/// A run of zeros that begins exactly at a page's end, and is as long as a disk sector, is not there by chance.
constexpr uint64_t kShortestHole = 512;

}  // namespace

void PageInventory::run(Work& work) {
  if (!ending.empty()) return;
  writtenEnd_ = probe_.startOfTrailingZeros(work, span_);
  while (ending.empty()) {
    step(work);
    work.checkpoint("Finding pages", offset_, span_.end);
  }
}

void PageInventory::step(Work& work) {
  using enum Structure::Kind;
  const Structure found = probe_.identify(work, {offset_, writtenEnd_});
  if (offset_ == span_.start && (found.kind == Magic || offset_ == 0)) {
    offset_ += sizeof(uint32_t);
    return;
  }
  const bool isIndex = found.kind == ColumnIndex || found.kind == OffsetIndex;
  if (found.kind == Footer)
    footerRemnant = probe_.read(work, {offset_, std::min(offset_ + kLongestRemnant, writtenEnd_)});
  if ((isIndex || found.kind == Footer) && !tailStart_) tailStart_ = offset_;
  if (found.isCutShort) return stop(found);
  if (found.kind == Page && !tailStart_ && found.header.holdsValues() && found.span.end <= span_.end) {
    addPage(work, found);
  } else if (found.kind == ChunkMetadata && !tailStart_) {
    const std::optional<Bytes> path = thrift::encodedField(found.metadata, spec::kColumnMetaData["path_in_schema"]);
    if (path && !pages.empty() && !pages.back().endsChunk) pages.back().pathHash = xxHash64(*path);
    marksChunks = true;
  } else if (found.kind == BloomFilter) {
    endsRowGroup = true;
  } else if (!isIndex && !(found.kind == Zeros && found.span.end % kPaddingUnit == 0)) {
    return stop(found);
  }
  if (found.kind != Page && !pages.empty()) pages.back().endsChunk = true;
  offset_ = found.span.end;
}

void PageInventory::addPage(Work& work, const Structure& page) {
  const uint64_t end = page.span.end;
  const CachedBytes last = probe_.read(work, {end - std::min<uint64_t>(kCountedZeros, page.header.storedSize), end});
  maxEndingZeros_ = std::max(maxEndingZeros_, endingZeros_);
  endingZeros_ = last.bytes.size() - (asText(last.bytes).find_last_not_of('\0') + 1);

  FoundPage found{.span = page.span, .header = page.header};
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

void PageInventory::stop(const Structure& found) {
  using enum Structure::Kind;
  constexpr std::string_view kDictionaryHeader = "\x15\x04\x15";
  const bool followsPage = !pages.empty() && !pages.back().endsChunk;
  endsRowGroup |= tailStart_.has_value();
  endsChunk = endsRowGroup || asText(found.bytes.bytes).starts_with(kDictionaryHeader) ||
              (!pages.empty() && !followsPage) || found.kind == ChunkMetadata;
  std::string sign;
  if (tailStart_) {
    ending = format("what is left of the indexes and the footer begins at offset {}", *tailStart_);
  } else if (offset_ >= writtenEnd_) {
    endsExactly = true;
    ending = offset_ >= span_.end ? format("the file ends at offset {}", span_.end)
                                  : format("there are only zeros from offset {} on", writtenEnd_);
    // Where the file ends with the page, a few zeros are likely to be the page's own.
    const bool areOwn = offset_ == span_.end && endingZeros_ <= maxEndingZeros_ + kZerosOfAnyPage;
    if (offset_ > writtenEnd_ && !areOwn)
      sign = format("runs into zeros that fill the file from offset {}", writtenEnd_);
  } else if (found.isCutShort || (found.kind == Page && found.span.end > span_.end)) {
    ending =
        format("the {} at offset {} runs past the end of the file", found.kind == Page ? "page" : "metadata", offset_);
  } else {
    ending = format("no page can be read at offset {}", offset_);
    const bool holeBeginsHere = found.kind == Zeros && found.span.size() >= kShortestHole && endingZeros_ == 0;
    if (found.kind != Magic && found.kind != Page && !holeBeginsHere)
      sign = "is not followed by anything that a writer puts after a page";
  }
  if (followsPage && !sign.empty() && !hasChecksum(pages.back().header, codec_))
    suspicion =
        format("the page at offset {} {}, so it may hold other bytes than were written", pages.back().span.start, sign);
}

void PageInventory::stopAt(uint32_t page, std::string why) {
  endsRowGroup = endsExactly = false;
  endsChunk = pages[page].isDictionary();
  pages.resize(page);
  ending = std::move(why);
  suspicion.clear();
}

}  // namespace underlay::recover
