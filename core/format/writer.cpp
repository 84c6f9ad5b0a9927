#include "format/writer.hpp"

#include <algorithm>
#include <charconv>

#include "text/format.hpp"

namespace underlay {
namespace {

constexpr std::string_view kParquetMr = "parquet-mr";
/// Arrow's writer had this name, and version numbers of its own, until Arrow 4.
constexpr std::string_view kParquetCpp = "parquet-cpp";
constexpr std::string_view kArrow = "parquet-cpp-arrow";
/// It states its version from 2.0 on (pola-rs/polars#29106), so a bug of any earlier release counts for all of them.
constexpr std::string_view kPolars = "polars";
constexpr std::string_view kDuckDb = "duckdb";
constexpr std::string_view kParquetRs = "parquet-rs";
constexpr std::string_view kFastparquet = "fastparquet";

constexpr WriterVersion kFirstVersion{};
constexpr WriterVersion kNoKnownFix{UINT16_MAX};

// clang-format off
/// docs/findings.md lists the same.
constexpr KnownBug kKnownBugs[] = {
    {WriterBug::UnderstatedChunk, kParquetMr, kFirstVersion, {1, 2, 9},
     "parquet-mr before 1.2.9 left the dictionary page's header out of a chunk's size", "Arrow's reader allows for it"},
    {WriterBug::CarriedPrefix, kParquetMr, kFirstVersion, {1, 8},
     "parquet-mr before 1.8 shared DELTA_BYTE_ARRAY prefixes across pages", "apache/parquet-java#1782"},
    {WriterBug::CorruptBinaryBounds, kParquetMr, kFirstVersion, {1, 8},
     "parquet-mr before 1.8 wrote corrupt bounds for byte arrays", "parquet-java's reader ignores them"},
    // That release did not always name itself. It wrote only the deprecated fields.
    {WriterBug::CorruptBinaryBounds, "", kFirstVersion, kNoKnownFix,
     "an unnamed writer may be parquet-mr before 1.8, which wrote corrupt bounds for byte arrays",
     "parquet-java's reader ignores them"},
    {WriterBug::SignedBounds, kParquetMr, kFirstVersion, {1, 10},
     "parquet-mr before 1.10 compared every type as signed", "apache/arrow#42562"},

    {WriterBug::SignedBounds, kParquetCpp, kFirstVersion, {1, 3},
     "parquet-cpp before 1.3 compared every type as signed", "apache/arrow#42562"},
    {WriterBug::MislabelledCompression, kParquetCpp, kFirstVersion, {2},
     "pyarrow before 3 marked compressed version 2 pages as not compressed", "Arrow's reader allows for it"},
    {WriterBug::SignedDecimalBytes, kArrow, kFirstVersion, {4},
     "pyarrow before 4 compared a decimal's bytes as if each had a sign", "apache/arrow#42906"},
    {WriterBug::CategoricalNullCount, kArrow, kFirstVersion, {6},
     "pyarrow before 6 counted no null in a categorical", "apache/arrow#10729"},
    {WriterBug::FirstBatchBounds, kArrow, {6}, {11},
     "pyarrow 6 to 10 took a categorical's bounds from its first batch alone", "apache/arrow#15042"},
    {WriterBug::Version2Counts, kArrow, kFirstVersion, {12},
     "pyarrow before 12 miscounted the rows and nulls of version 2 pages, and split rows between them",
     "apache/arrow#34086"},
    // The fix was merged after release 25.
    {WriterBug::LevelHistogram, kArrow, kFirstVersion, {26},
     "pyarrow up to 25 miscounts its level histograms in a batch of over 16,384 levels, such as one long list",
     "apache/arrow#50778"},
    {WriterBug::SuffixOnlySize, kArrow, kFirstVersion, kNoKnownFix,
     "pyarrow's unencoded size leaves out DELTA_BYTE_ARRAY values that have no suffix", "seen in pyarrow 25"},

    {WriterBug::RepeatedNullCount, kPolars, kFirstVersion, {2},
     "Polars before 2 may repeat a chunk's null count on each of its pages, and add those up", "pola-rs/polars#29321"},
    {WriterBug::DecimalMerge, kPolars, kFirstVersion, {2},
     "Polars before 2 ignores the sign of a long decimal or FLOAT16 when it merges page bounds", "pola-rs/polars#29347"},
    {WriterBug::PrefixMerge, kPolars, kFirstVersion, {1, 37},
     "Polars before 1.37 merged string bounds wrongly where one began with the other", "pola-rs/polars#25886"},
    {WriterBug::NanInPageBounds, kPolars, kFirstVersion, {2},
     "Polars before 2 may leave values that lie near a NaN out of its bounds", "seen in Polars 0.20"},
    {WriterBug::NanPageLeftOut, kPolars, kFirstVersion, kNoKnownFix,
     "Polars leaves a page that holds a NaN out of its chunk's bounds", "seen in Polars 1.44"},
    {WriterBug::NanPageCalledNull, kPolars, kFirstVersion, kNoKnownFix,
     "Polars gives a page that holds a NaN the bounds NaN, and lists it as all null in the ColumnIndex",
     "seen in Polars 1.44"},
    {WriterBug::UnsignedMerge, kPolars, kFirstVersion, kNoKnownFix,
     "Polars compares unsigned bounds as if they had a sign", "pola-rs/polars#16683, and seen in 1.44"},
    // Polars 2 changed these bounds (pola-rs/polars#29350), but nothing says that they now agree with the values.
    {WriterBug::Int128Bounds, kPolars, kFirstVersion, kNoKnownFix,
     "Polars stores 128-bit integers little-endian, but their bounds big-endian", "seen in Polars 1.44"},
    {WriterBug::OffsetPastChunk, kPolars, kFirstVersion, kNoKnownFix,
     "Polars counts a chunk's size from its first data page when it sets file_offset", "seen in Polars 1.44"},

    {WriterBug::NestedNullCount, kDuckDb, kFirstVersion, kNoKnownFix,
     "DuckDB counts some nested nulls twice", "seen in DuckDB 1.5"},

    {WriterBug::ListPageCalledNull, kParquetRs, kFirstVersion, kNoKnownFix,
     "parquet-rs may call a list's page all null when only some of its entries are", "seen in parquet-rs 57.3"},

    {WriterBug::CategoryOrderBounds, kFastparquet, kFirstVersion, kNoKnownFix,
     "fastparquet takes a categorical's bounds from the order of its categories", "seen in fastparquet 2025.12"},
    {WriterBug::BooleanRepetition, kFastparquet, kFirstVersion, kNoKnownFix,
     "fastparquet writes repetition_type as a boolean under has_nulls='infer'", "seen in fastparquet 2025.12"},
    {WriterBug::NullsInRequiredColumn, kFastparquet, kFirstVersion, kNoKnownFix,
     "fastparquet stores a missing time or category as a number unless has_nulls covers its column",
     "seen in fastparquet 2025.12"},
    {WriterBug::DurationAsTime, kFastparquet, kFirstVersion, kNoKnownFix,
     "fastparquet stores a duration as a time of day", "seen in fastparquet 2025.12"},
    {WriterBug::PaddedValues, kFastparquet, kFirstVersion, kNoKnownFix,
     "fastparquet ends a page's values with 8 zero bytes", "seen in fastparquet 2025.12"},
};
// clang-format on

}  // namespace

Writer::Writer(std::string_view createdBy) {
  constexpr std::string_view kMarker = " version ";
  const size_t marker = createdBy.find(kMarker);
  name_ = lowercase(createdBy.substr(0, std::min(marker, createdBy.find(" ("))));
  for (const std::string_view family : {kPolars, kFastparquet}) {
    if (name_.starts_with(family)) name_ = family;
  }
  std::string_view rest = marker == std::string_view::npos ? "" : createdBy.substr(marker + kMarker.size());
  if (rest.starts_with('v')) rest.remove_prefix(1);
  for (uint16_t& number : version_) {
    rest.remove_prefix(
        static_cast<size_t>(std::from_chars(rest.data(), rest.data() + rest.size(), number).ptr - rest.data()));
    if (!rest.starts_with('.')) break;
    rest.remove_prefix(1);
  }
  isReleaseCandidate_ = rest.starts_with("rc") || rest.starts_with("-rc");
  for (const KnownBug& bug : kKnownBugs) {
    if (matches(bug)) bugs_ |= 1U << static_cast<int>(bug.id);
  }
}

bool Writer::matches(const KnownBug& bug) const {
  if (bug.writer == kArrow && name_ == kParquetCpp) return bug.since == kFirstVersion;
  return bug.writer == name_ && bug.since <= version_ &&
         (version_ < bug.fixedIn || (version_ == bug.fixedIn && isReleaseCandidate_));
}

const KnownBug* Writer::bug(WriterBug id) const {
  if (!has(id)) return nullptr;
  return std::ranges::find_if(kKnownBugs, [&](const KnownBug& bug) { return bug.id == id && matches(bug); });
}

}  // namespace underlay
