#include "analysis/check/size_check.hpp"

#include <algorithm>

#include "analysis/metadata_field.hpp"
#include "format/chunk_extent.hpp"
#include "format/spec/footer.hpp"
#include "format/spec/pages.hpp"
#include "text/format.hpp"

namespace underlay::check {
namespace {

constexpr std::array<Code, 3> kCodes{"false-unencoded-size", "false-level-histogram", "false-level-histogram"};

int64_t unencodedBytes(const Batch& values) {
  int64_t bytes = 0;
  for (uint32_t i = 0; i < values.count; ++i) bytes += values.arrays[i].size;
  return bytes;
}

/// The decoder has counted the lowest and the highest level, so up to three need no pass.
void countLevels(const Levels& levels, uint32_t slots, std::span<int64_t> counts) {
  if (counts.size() == 1) {
    counts[0] = slots;
  } else if (counts.size() <= 3) {
    counts[1] = slots - levels.atZero - levels.atMax;
    counts.front() = levels.atZero;
    counts.back() = levels.atMax;
  } else {
    std::ranges::fill(counts, 0);
    for (const uint8_t level : Bytes(levels.data, slots)) ++counts[level];
  }
}

}  // namespace

SizeCheck::SizeCheck(const File& file, const Chunk& chunk, Findings& findings)
    : writer_(file.writer()), chunk_(chunk), findings_(findings) {
  const bool omitsPrefixes =
      (chunk.encodings & bitOf(Encoding::DeltaByteArray)) != 0 && file.writer().has(WriterBug::SuffixOnlySize);
  counts_[kBytes].width = chunk.type == PhysicalType::ByteArray && !omitsPrefixes ? 1 : 0;
  counts_[kRepetition].width = chunk.column->maxRepetition + 1;
  counts_[kDefinition].width = chunk.column->maxDefinition + 1;
  for (Counts& counts : counts_) std::fill_n(counts.total.begin(), counts.width, 0);
  std::optional<Cursor> cursor = metadataField(file, chunk, spec::kColumnMetaData["size_statistics"]);
  if (!cursor) return;
  thrift::readStruct(*cursor, [&](thrift::Field field) {
    if (spec::kSizeStatistics.find(field) != nullptr) counts_[field.id - 1].stated = cursor;
    return false;
  });
}

void SizeCheck::readOffsetIndex(Bytes index, size_t pages) {
  Cursor cursor(index);
  if (thrift::seekField(cursor, spec::kOffsetIndex["unencoded_byte_array_data_bytes"])) readList(kBytes, cursor, pages);
}

void SizeCheck::readColumnIndex(Bytes index, size_t pages) {
  Cursor cursor(index);
  thrift::readStruct(cursor, [&](thrift::Field field) {
    if (field.key() == spec::kColumnIndex["repetition_level_histograms"]) readList(kRepetition, cursor, pages);
    if (field.key() == spec::kColumnIndex["definition_level_histograms"]) readList(kDefinition, cursor, pages);
    return false;
  });
}

void SizeCheck::readList(Measure measure, Cursor cursor, size_t pages) try {
  Counts& counts = counts_[measure];
  if (counts.width == 0) return;
  std::vector<int64_t> listed = thrift::readList(cursor, thrift::Wire::I64, thrift::readAs<int64_t>);
  if (const uint64_t expected = uint64_t{pages} * counts.width; !listed.empty() && listed.size() != expected) {
    throw makeFault(kCodes[measure],
                    compared("entries", expected, listed.size(),
                             "its index has {actual:count} for {:page}, where {expected:,} belong", pages));
  }
  counts.listed = std::move(listed);
} catch (const Fault& fault) {
  findings_.report(fault.code, prefixed(chunk_.name() + ": ", problemOf(fault)), pathOf(measure, true));
}

void SizeCheck::checkPage(const Page& page, const DecodedPage& decoded, bool isPlaced) {
  Numbers storage;
  for (const Measure measure : {kBytes, kRepetition, kDefinition}) {
    Counts& counts = counts_[measure];
    if (counts.width == 0 || (!counts.stated && counts.listed.empty())) continue;
    const std::span computed = std::span(storage).first(counts.width);
    if (measure == kBytes) {
      computed[0] = unencodedBytes(decoded.values);
    } else {
      countLevels(measure == kRepetition ? decoded.repetition : decoded.definition, decoded.slots, computed);
    }
    for (size_t at = 0; at < counts.width; ++at) counts.total[at] += computed[at];
    if (isPlaced && page.at.ordinal < counts.listed.size() / counts.width) {
      reportDifference(measure, std::span(counts.listed).subspan(page.at.ordinal * counts.width, counts.width),
                       computed, &page);
    }
  }
}

void SizeCheck::checkTotals() {
  for (const Measure measure : {kBytes, kRepetition, kDefinition}) checkTotal(measure);
}

void SizeCheck::checkTotal(Measure measure) try {
  Counts& counts = counts_[measure];
  if (counts.width == 0 || !counts.stated) return;
  const uint32_t size = measure == kBytes ? 1 : thrift::openList(*counts.stated, thrift::Wire::I64);
  if (size == 0) return;
  if (size != counts.width) {
    throw makeFault(kCodes[measure], compared("entries", counts.width, size,
                                              "the footer's histogram has {actual:count} for {expected:level}"));
  }
  Numbers storage;
  const std::span stated = std::span(storage).first(size);
  for (int64_t& number : stated) number = counts.stated->zigzag();
  reportDifference(measure, stated, std::span(counts.total).first(size), nullptr);
} catch (const Fault& fault) {
  findings_.report(fault.code, prefixed(chunk_.name() + ": ", problemOf(fault)), pathOf(measure, false));
}

void SizeCheck::reportDifference(Measure measure, std::span<const int64_t> stated, std::span<const int64_t> computed,
                                 const Page* page) {
  const auto at = static_cast<size_t>(std::ranges::mismatch(stated, computed).in1 - stated.begin());
  if (at == stated.size()) return;
  const std::string what =
      measure == kBytes ? "bytes of values"
                        : format("entries of {} level {}", measure == kRepetition ? "repetition" : "definition", at);
  const std::string source = page != nullptr ? format(", {}: the page index", page->name()) : ": the footer";
  std::string path = pathOf(measure, page != nullptr);
  if (page != nullptr || measure != kBytes)
    path += format("/{}", (page != nullptr ? page->at.ordinal * stated.size() : 0) + at);
  // The total is right, and only its division between two levels is wrong, which takes a batch this long.
  constexpr int64_t kLongBatch = 16'384;
  const int64_t total = computed.front() + computed.back();
  const bool isMiscounted =
      stated.size() == 2 && total > kLongBatch && stated[0] >= 0 && stated[1] == total - stated[0];
  findings_.report(isMiscounted ? writer_.bug(WriterBug::LevelHistogram) : nullptr,
                   isMiscounted ? "miscounted-levels" : kCodes[measure],
                   compared(measure == kBytes ? "bytes" : "levels", stated[at], computed[at],
                            "{}{} says that it has {expected} {}, but it has {actual}", chunk_.name(), source, what),
                   std::move(path));
}

std::string SizeCheck::pathOf(Measure measure, bool inIndex) const {
  const std::string_view field = spec::kSizeStatistics.fields[measure].name;
  if (!inIndex) return format("{}/size_statistics/{}", chunk_.metadataPath(), field);
  return measure == kBytes ? format("{}/{}", paths::offsetIndex(chunk_.id), field)
                           : format("{}/{}s", paths::columnIndex(chunk_.id), field);
}

}  // namespace underlay::check
