// Advice on how the file is divided and described: row groups, pages, the footer and its statistics.

#include "analysis/advise/remedies.hpp"
#include "bytes/utf8.hpp"
#include "format/arrow_schema.hpp"
#include "text/format.hpp"

namespace underlay::advise {
namespace {

using Measure = Estimate::Measure;

constexpr uint64_t kUsualGroupRows = 1'000'000;
constexpr uint64_t kUsualGroupBytes = 128'000'000;
constexpr uint64_t kUsualPageRows = 20'000;
constexpr uint64_t kUsualPageBytes = 1 << 20;
/// What pyarrow reads from the end of a file in the hope of getting the whole footer.
constexpr uint64_t kFirstRead = 64 << 10;
constexpr uint64_t kWorthBytes = 16 << 10;

uint64_t ceilingOf(uint64_t amount, uint64_t unit) { return (amount + unit - 1) / unit; }

/// The file's row groups, and what they would be at the usual size.
struct Grouping {
  uint64_t groups = 0;
  uint64_t rows = 0;
  uint64_t stored = 0;
  uint64_t uncompressed = 0;
  uint64_t betterRows = kUsualGroupRows;

  explicit Grouping(const Review& review) : groups(review.file.rowGroups().size()), rows(review.file.numRows()) {
    for (const ColumnTotals& column : review.totals.columns()) {
      stored += column.stored;
      uncompressed += column.uncompressed;
    }
    // Tiny chunks are mostly page headers, so the width of a row is overstated, which errs on the safe side.
    const uint64_t rowBytes = uncompressed / std::max<uint64_t>(rows, 1) + 1;
    while (betterRows > 1 && betterRows * rowBytes > 2 * kUsualGroupBytes) betterRows /= 10;
  }
  uint64_t betterGroups() const { return std::clamp<uint64_t>(ceilingOf(rows, betterRows), 1, groups); }
  uint64_t footerSaving(const Review& review) const {
    return review.totals.rowGroupBytes() / groups * (groups - betterGroups());
  }
  Remedies regroup(Review& review) const {
    review.wishes.groupRows = betterRows;
    return remedies::rowGroupRows(betterRows);
  }
};

void adviseOnLargeRowGroups(Review& review, const Grouping& grouping) {
  const auto& groups = review.file.rowGroups();
  const auto largest = std::ranges::max_element(groups, {}, &RowGroup::numRows);
  const double part = static_cast<double>(largest->numRows) / static_cast<double>(grouping.rows);
  const auto stored = static_cast<uint64_t>(part * static_cast<double>(grouping.stored));
  const auto uncompressed = static_cast<uint64_t>(part * static_cast<double>(grouping.uncompressed));
  // parquet-java limits a row group by bytes, so its default ones can have very many narrow rows.
  const bool manyRows =
      largest->numRows >= 4 * kUsualGroupRows && stored >= 4'000'000 && review.file.writer().name() != "parquet-mr";
  if (largest->numRows < std::max<uint64_t>(2 * grouping.betterRows, 1000) ||
      (stored < 4 * kUsualGroupBytes && uncompressed < 8 * kUsualGroupBytes && !manyRows))
    return;
  const auto index = static_cast<size_t>(largest - groups.begin());
  Advice& advice =
      review.add("large-row-groups", "Row groups are too large",
                 format("A row group holds {}, about {} uncompressed. Engines share out work and skip data "
                        "by the row group, and many hold one in memory whole.",
                        plural(largest->numRows, "row"), byteSize(uncompressed)),
                 0.3);
  advice.evidence.push_back(
      {format("Row group {} has {} of the file's {}", index, grouped(largest->numRows), plural(grouping.rows, "row")),
       paths::rowGroupInFooter(index) + "/num_rows"});
  advice.remedies = grouping.regroup(review);
}

void adviseOnSmallPages(Review& review) {
  Columns columns;
  uint64_t pages = 0;
  uint64_t values = 0;
  uint64_t stored = 0;
  uint64_t headerBytes = 0;
  uint64_t saving = 0;
  bool allSampled = true;
  for (uint32_t index = 0; index < review.totals.columns().size(); ++index) {
    const ColumnTotals& column = review.column(index);
    const ColumnSample* sample = review.sampleOf(index);
    const uint64_t count = review.dataPagesOf(index);
    const uint64_t header = sample != nullptr ? sample->headerBytes : 0;
    headerBytes += header * count;
    allSampled &= header > 0 || column.chunks == 0;
    if (count == 0 || count < 8 * uint64_t{column.chunks} || column.values / count > 1024 ||
        column.uncompressed / count > 8000)
      continue;
    const uint64_t enough = std::max(ceilingOf(column.values / column.chunks, kUsualPageRows) * column.chunks,
                                     ceilingOf(column.uncompressed, kUsualPageBytes));
    columns.push_back(index);
    pages += count;
    values += column.values;
    stored += column.stored;
    saving += header * (count - std::min(count, enough));
  }
  // Pages of a thousand values are a fair choice for selective reads, until their headers take much space.
  const bool costly = review.share(saving) >= 0.03 || values < 200 * pages;
  if (pages < 500 || review.share(stored) < 0.1 || !costly) return;
  Advice& advice = review.add(
      "small-pages", "Pages are too small",
      format("{} in {} hold {} each on average. Every page has a header to parse, and is compressed on its own.",
             plural(pages, "page"), review.namesOf(columns), plural(values / pages, "value")),
      std::max(review.share(saving), 0.1));
  for (const uint32_t index : std::span(columns).first(std::min(columns.size(), kMaxEvidence))) {
    const ColumnSample* sample = review.sampleOf(index);
    if (sample == nullptr || sample->headerBytes == 0) {
      advice.evidence.push_back(
          {format("{} has {}", review.nameOf(index), plural(review.dataPagesOf(index), "data page")),
           review.metadataField(index, "encoding_stats")});
    } else {
      advice.evidence.push_back(
          {format("A page of {} has a header of {} before {} of levels and values", review.nameOf(index),
                  byteSize(sample->headerBytes), byteSize(sample->pageUncompressed)),
           sample->pagePath});
    }
  }
  if (allSampled) advice.estimates.push_back({Measure::PageHeaderBytes, headerBytes, headerBytes - saving});
  advice.columns = std::move(columns);
  advice.remedies = remedies::usualPages();
}

void adviseOnLargePages(Review& review) {
  // DuckDB writes a chunk as one page up to 100 MB, and has no option to do otherwise.
  if (review.file.writer().name() == "duckdb") return;
  Columns columns;
  std::vector<Evidence> evidence;
  uint64_t largest = 0;
  for (const ColumnSample& sample : review.samples) {
    // A value cannot be split between pages, and writers check a page's size only once a batch.
    if (sample.pageUncompressed < 8 * kUsualPageBytes || sample.pageSlots <= 1024) continue;
    columns.push_back(sample.chunk.column);
    largest = std::max(largest, sample.pageUncompressed);
    if (evidence.size() == kMaxEvidence) continue;
    evidence.push_back({format("A page of {} holds {} in {}", review.nameOf(sample.chunk.column),
                               plural(sample.pageSlots, "value"), byteSize(sample.pageUncompressed)),
                        sample.pagePath});
  }
  if (columns.empty()) return;
  Advice& advice = review.add(
      "large-pages", "Pages are too large",
      format("Pages of {} reach {} uncompressed. A reader must fetch and expand a whole page to get one row of it.",
             review.namesOf(columns), byteSize(largest)),
      0.15);
  advice.columns = std::move(columns);
  advice.evidence = std::move(evidence);
  advice.remedies = remedies::usualPages();
}

}  // namespace

uint64_t usualGroupRows(const Review& review) { return Grouping(review).betterRows; }

void adviseOnRowGroups(Review& review) {
  const Grouping grouping(review);
  adviseOnLargeRowGroups(review, grouping);
  const uint64_t groups = grouping.groups;
  const uint64_t chunks = groups * review.totals.columns().size();
  if (groups < 20 || grouping.betterGroups() * 4 > groups || review.size() < 2 * kWorthBytes) return;
  if (grouping.rows / groups >= 10'000 || grouping.uncompressed / chunks >= 64'000) return;
  const uint64_t saving = grouping.footerSaving(review);
  Advice& advice = review.add(
      "small-row-groups", "Row groups are too small",
      format("{} hold {} each on average, so a column comes in pieces of {}. Every piece has its own "
             "metadata and dictionary, and is a read of its own.",
             plural(groups, "row group"), plural(grouping.rows / groups, "row"), byteSize(grouping.stored / chunks)),
      0.3 + review.share(saving));
  advice.evidence = {
      {"Row group 0 has " + plural(review.file.rowGroups()[0].numRows, "row"),
       paths::rowGroupInFooter(0) + "/num_rows"},
      {format("Describing {} takes {} of the footer", plural(chunks, "chunk"), byteSize(review.totals.rowGroupBytes())),
       "footer/row_groups"}};
  advice.estimates.push_back({Measure::FooterBytes, review.footerSize(), review.footerSize() - saving});
  advice.remedies = grouping.regroup(review);
}

void adviseOnFooter(Review& review) {
  const uint64_t footer = review.footerSize();
  if (footer + kTrailerBytes <= kFirstRead) return;
  // Where long bounds are the cause, the advice on statistics already reports it.
  if (std::ranges::contains(review.advice, "bloated-statistics", &Advice::code) && review.file.rowGroups().size() < 20)
    return;
  const Grouping grouping(review);
  // Row groups of a hundred thousand rows are some writers' default, so a large footer is normal in a long file of
  // them.
  const bool mergeable = grouping.rows / grouping.groups < 50'000 && grouping.betterGroups() * 4 <= grouping.groups;
  const uint64_t byMerging = mergeable ? grouping.footerSaving(review) : 0;
  const uint64_t keyValues = review.totals.sizes().file[SizePart::KeyValues].stored;
  const uint64_t saving = std::max(byMerging, keyValues);
  if (saving < footer / 2) return;
  const bool fits = footer - saving + kTrailerBytes <= kFirstRead;
  Advice& advice = review.add(
      "large-footer", "The footer outgrows the first read",
      format("The footer takes {}, most of it {}. Every query must fetch and parse it first, and engines' first "
             "read of the end of a file (64 KiB in pyarrow, at most 256 KiB in DuckDB) {}.",
             byteSize(footer),
             saving == keyValues ? "key-value metadata" : "for " + plural(grouping.groups, "row group"),
             fits ? "would then hold it, which saves a round trip" : "misses most of it"),
      0.1 + review.share(saving));
  advice.evidence.push_back({format("The footer is {} long", plural(footer, "byte")), "footer_length"});
  advice.estimates.push_back({Measure::FooterBytes, footer, footer - saving});
  if (saving != keyValues) {
    advice.evidence.push_back(
        {format("Its row groups take {}", byteSize(review.totals.rowGroupBytes())), "footer/row_groups"});
    advice.remedies = grouping.regroup(review);
    return;
  }
  const std::vector<KeyValue>& entries = review.file.footer().keyValues;
  const auto longest =
      std::ranges::max_element(entries, {}, [](const KeyValue& entry) { return entry.value.value_or("").size(); });
  advice.evidence.push_back({format("The value of {} takes {}", shortened(utf8(asBytes(longest->key)), 100),
                                    byteSize(longest->value.value_or("").size())),
                             format("footer/key_value_metadata/{}", longest - entries.begin())});
  advice.remedies = remedies::lessKeyValueMetadata(entries.size() == 1 && longest->key == kArrowSchemaKey);
}

void adviseOnPages(Review& review) {
  adviseOnSmallPages(review);
  adviseOnLargePages(review);
}

void adviseOnStatistics(Review& review) {
  constexpr uint64_t kLongBounds = 512;
  Columns columns;
  std::vector<Evidence> evidence;
  uint64_t inFooter = 0;
  uint64_t inHeaders = 0;
  for (uint32_t index = 0; index < review.totals.columns().size(); ++index) {
    const ColumnTotals& column = review.column(index);
    if (column.withStatistics == 0 || column.statisticsBytes / column.withStatistics < kLongBounds) continue;
    const ColumnSample* sample = review.sampleOf(index);
    const uint64_t header = sample != nullptr ? sample->headerStatistics : 0;
    columns.push_back(index);
    inFooter += column.statisticsBytes;
    inHeaders += header * review.dataPagesOf(index);
    if (evidence.size() >= kMaxEvidence) continue;
    evidence.push_back({format("The bounds of {} take {} a chunk", review.nameOf(index),
                               byteSize(column.statisticsBytes / column.withStatistics)),
                        review.metadataField(index, "statistics")});
    if (header >= kLongBounds)
      evidence.push_back({format("A page's header holds {} more", byteSize(header)), sample->pagePath});
  }
  const bool swellsFooter = inFooter >= kWorthBytes && inFooter >= review.footerSize() / 2;
  if (!swellsFooter && (inHeaders < kWorthBytes || review.share(inHeaders) < 0.1)) return;
  Advice& advice =
      review.add("bloated-statistics", "Statistics are bloated",
                 format("Long values of {} are stored whole as minimum and maximum: {} of the footer{}. Nobody prunes "
                        "by more than their first few bytes.",
                        review.namesOf(columns), byteSize(inFooter),
                        inHeaders > 0 ? format(", and about {} of page headers", byteSize(inHeaders)) : ""),
                 0.1 + review.share(inFooter + inHeaders));
  advice.evidence = std::move(evidence);
  advice.estimates.push_back(
      {Measure::FooterBytes, review.footerSize(), review.footerSize() - std::min(inFooter, review.footerSize())});
  advice.remedies = remedies::noStatistics(review, columns);
  review.wishes.noStatistics = columns;
  advice.columns = std::move(columns);
}

}  // namespace underlay::advise
