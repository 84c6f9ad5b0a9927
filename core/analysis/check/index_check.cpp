#include "analysis/check/index_check.hpp"

#include "analysis/check/required_fields.hpp"
#include "analysis/check/value_argument.hpp"
#include "format/bloom_filter.hpp"
#include "format/listed_page.hpp"
#include "format/spec/pages.hpp"
#include "text/format.hpp"
#include "values/bounds.hpp"

namespace underlay::check {

void IndexCheck::load(Work& work) {
  // The footer's check has reported those that lie outside the data.
  const auto isInside = [&](const std::optional<Span>& span) { return span && file_.dataSpan().contains(*span); };
  for (; loaded_ < 3; ++loaded_) {
    try {
      if (loaded_ == 0 && isInside(chunk_.offsetIndex)) loadOffsets(work);
      if (loaded_ == 1 && isInside(chunk_.columnIndex)) loadColumns(work);
      if (loaded_ == 2 && file_.dataSpan().contains(chunk_.bloomOffset.value_or(0))) loadBloom(work);
    } catch (Fault& fault) {
      findings_.report(std::move(fault));
    }
  }
}

void IndexCheck::loadOffsets(Work& work) {
  offsets_ = loadOffsetIndex(work, file_, chunk_);
  if (chunk_.type != PhysicalType::ByteArray) return;
  const CachedBytes index =
      loadModule(work, file_, chunk_, *chunk_.offsetIndex, Module::OffsetIndex, paths::offsetIndex(chunk_.id));
  sizes_.readOffsetIndex(index.bytes, offsets_->pages.size());
}

void IndexCheck::loadColumns(Work& work) {
  ColumnIndex index = *loadColumnIndex(work, file_, chunk_);
  const std::string path = paths::columnIndex(chunk_.id);
  Cursor cursor = index.cached.cursor();
  const std::vector<Lack> lacks = lackingFields(cursor, spec::kColumnIndex);
  if (!lacks.empty()) return reportLacks(findings_, lacks, chunk_.name(), path);
  if (!hasEntryForEachPage(index, index.nullPages.size())) {
    return findings_.report("bad-column-index", chunk_.name() + ": the lists of its ColumnIndex differ in length",
                            path);
  }
  statisticsCheck_.ofBoundaryOrder(index);
  sizes_.readColumnIndex(index.cached.bytes, index.nullPages.size());
  columns_ = std::move(index);
}

void IndexCheck::loadBloom(Work& work) {
  const std::optional<BloomFilter> filter = loadBloomFilter(work, file_, chunk_);
  if (!filter) return;
  if (!filter->supported) {
    return findings_.report("unknown-bloom-filter",
                            chunk_.name() + ": its Bloom filter is of an unknown kind, and is not checked",
                            paths::bloomFilter(chunk_.id), filter->header);
  }
  if (chunk_.column->physical() != PhysicalType::Boolean) {
    bitset_ = loadBloomBitset(work, file_, chunk_, *filter);
    bitset_.bytes = bitset_.bytes.first(filter->blockCount * kBloomBlockBytes);
  }
  const uint64_t length = filter->bitset.end - filter->header.start;
  if (chunk_.bloomLength.value_or(length) == length) return;
  findings_.report(
      "bad-bloom-filter",
      compared("bytes", *chunk_.bloomLength, length,
               "{}: its Bloom filter takes {actual:byte}, but the footer says {expected:,}", chunk_.name()),
      chunk_.metadataPath() + "/bloom_filter_length");
}

void IndexCheck::checkPage(const Page& page, const DecodedPage& decoded, const ComputedStatistics& truth,
                           UsedEntries& used, bool headersAreSound) {
  const bool isPlaced = checkLocation(page, decoded, headersAreSound);
  if (isPlaced && columns_ && page.at.ordinal < columns_->nullPages.size())
    statisticsCheck_.ofIndexEntry(*columns_, page, truth);
  sizes_.checkPage(page, decoded, isPlaced);
  if (!bitset_.bytes.empty()) checkBloom(page, decoded, used.of(decoded));
}

bool IndexCheck::checkLocation(const Page& page, const DecodedPage& decoded, bool headersAreSound) {
  if (!offsets_ || page.at.ordinal >= offsets_->pages.size()) return headersAreSound;
  const PageLocation& listed = offsets_->pages[page.at.ordinal];
  if (!headersAreSound || offsetsAreFalse_) return listed.span == page.span;
  // The number of rows is left out, since the next page's first row names the entry that is false.
  const PageRows rows{.continuesRow = decoded.rows().continuesRow};
  if (const std::optional<IndexMismatch> mismatch = mismatchWithIndex(chunk_, *offsets_, page, rows)) {
    offsetsAreFalse_ = true;
    findings_.report(
        "bad-offset-index",
        prefixed(format("{}, {}: the OffsetIndex says that it ", chunk_.name(), page.name()), mismatch->problem),
        format("{}/page_locations/{}/{}", paths::offsetIndex(chunk_.id), page.at.ordinal, mismatch->field));
  }
  return listed.span.start == page.span.start;
}

void IndexCheck::checkBloom(const Page& page, const DecodedPage& decoded, const Batch& values) {
  const SchemaNode& column = *chunk_.column;
  const Order order = orderOf(column);
  if (const std::optional<Bytes> missed = firstBloomMiss(bitset_.bytes, order, values)) {
    const uint64_t row = chunk_.firstRow + page.at.rows + rowsThrough(decoded, column.maxDefinition, *missed) - 1;
    findings_.report("bloom-filter-miss",
                     compared("value", std::nullopt, ValueArgument(column, *missed),
                              "{}, {}: the Bloom filter rules out {actual}, which {} holds", chunk_.name(), page.name(),
                              page.at.rowsKnown ? format("row {}", row) : "the page"),
                     paths::bloomFilter(chunk_.id) + "/bitset");
  }
  if (zeroChecked_ || !isFloating(order)) return;
  constexpr std::array<uint8_t, 8> kZero{};
  zeroChecked_ = bloomAdmits(bitset_.bytes, Bytes(kZero).first(column.valueWidth()));
  for (uint32_t i = 0; i < values.count && !zeroChecked_; ++i) {
    if (floatingValue(order, values[i]) != 0) continue;
    zeroChecked_ = true;
    findings_.report(
        "bloom-negative-zero",
        chunk_.name() +
            ": it holds -0.0, and its Bloom filter rules out 0.0; a reader that probes only for that loses rows",
        paths::bloomFilter(chunk_.id));
  }
}

void IndexCheck::checkCount(uint32_t dataPages) {
  const auto report = [&](Code code, std::string_view noun, size_t listed, std::string path) {
    if (listed == dataPages) return;
    findings_.report(code,
                     compared("pages", listed, dataPages, "{}: its {} lists {expected:page}, but it has {actual:,}",
                              chunk_.name(), noun),
                     std::move(path));
  };
  if (offsets_) report("bad-offset-index", "OffsetIndex", offsets_->pages.size(), paths::offsetIndex(chunk_.id));
  if (columns_) report("bad-column-index", "ColumnIndex", columns_->nullPages.size(), paths::columnIndex(chunk_.id));
}

}  // namespace underlay::check
