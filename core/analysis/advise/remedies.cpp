#include "analysis/advise/remedies.hpp"

#include <bit>

#include "json/string.hpp"
#include "text/format.hpp"

namespace underlay::advise::remedies {
namespace {

/// A longer list of columns is written as the columns that it excludes.
constexpr size_t kLongestList = 24;

/// A string literal that Python and Scala both read.
std::string literal(const std::string& words) {
  std::string out;
  appendJsonString(out, asBytes(words));
  return out;
}

/// As the writers name a leaf: joined by dots, with no quoting.
std::string pathOf(const Review& review, uint32_t column) {
  std::string path;
  for (const std::string& name : review.file.schema().column(column).path()) path += (path.empty() ? "" : ".") + name;
  return path;
}

std::string joined(const Review& review, const Columns& columns) {
  std::string out;
  for (const uint32_t column : columns) out += format("{}{}", out.empty() ? "" : ", ", literal(pathOf(review, column)));
  return out;
}

std::string sparkOption(const std::string& key, std::string_view value) {
  return format(".option({}, \"{}\")", literal("parquet." + key), value);
}

/// The columns outside `columns` that have a feature now.
Columns othersWith(const Review& review, const Columns& columns, uint32_t ColumnTotals::* feature) {
  std::vector<bool> excluded(review.totals.columns().size());
  for (const uint32_t column : columns) excluded[column] = true;
  Columns others;
  for (uint32_t column = 0; column < excluded.size(); ++column) {
    if (!excluded[column] && review.column(column).*feature > 0) others.push_back(column);
  }
  return others;
}

/// A pyarrow argument that is False or lists the columns that keep a feature.
std::string allBut(const Review& review, const Columns& columns, uint32_t ColumnTotals::* feature) {
  const Columns others = othersWith(review, columns, feature);
  if (others.empty()) return "False";
  const bool flat = review.file.schema().columns().size() + 1 == review.file.schema().nodes().size();
  if (others.size() <= kLongestList || others.size() <= columns.size() || !flat)
    return "[" + joined(review, others) + "]";
  return format("[name for name in table.column_names if name not in [{}]]", joined(review, columns));
}

Remedy none(const char* why) { return {"", why}; }

Remedy throughPyarrow(const Remedy& pyarrow) {
  if (pyarrow.option.contains("table.column_names")) return none("No option of its own: write with use_pyarrow=True.");
  return {format("use_pyarrow=True, pyarrow_options=dict({})", pyarrow.option), "Its own writer has no option."};
}

std::string codecOption(trial::Compression compression, const char* none = "none") {
  if (compression == trial::Compression::None) return none;
  return compression == trial::Compression::Lz4 ? "lz4" : lowercase(nameOf(trial::codecOf(compression)));
}

std::string pyarrowStorage(const Review& review, const Rewrite& rewrite) {
  Columns withDictionary;
  std::string codecs;
  std::string encodings;
  std::string levels;
  bool isOneCodec = true;
  for (uint32_t column = 0; column < rewrite.columns.size(); ++column) {
    const auto addEntry = [&](std::string& entries, const std::string& value) {
      entries += format("{}{}: {}", entries.empty() ? "" : ", ", literal(pathOf(review, column)), value);
    };
    const ColumnChoice& choice = rewrite.columns[column];
    if (usesDictionary(choice.encoding)) {
      withDictionary.push_back(column);
    } else if (choice.encoding != Encoding::Plain) {
      addEntry(encodings, literal(nameOf(choice.encoding)));
    }
    addEntry(codecs, literal(codecOption(choice.compression)));
    isOneCodec &= trial::codecOf(choice.compression) == trial::codecOf(rewrite.compression);
    if (choice.compression == trial::Compression::Zstd3) addEntry(levels, "3");
  }
  std::string option = "compression=" + (isOneCodec ? literal(codecOption(rewrite.compression)) : "{" + codecs + "}");
  option += format(", use_dictionary=[{}]", joined(review, withDictionary));
  if (!encodings.empty()) option += ", column_encoding={" + encodings + "}";
  if (!levels.empty()) option += ", compression_level={" + levels + "}";
  const auto fellBack = [&](uint32_t column) { return review.column(column).fellBack > 0; };
  if (rewrite.dictionaryBytes > trial::kUsualDictionaryLimit || std::ranges::any_of(withDictionary, fellBack))
    option += format(", dictionary_pagesize_limit={}", rewrite.dictionaryBytes);
  return option;
}

std::string sparkEncodings(const Review& review, const Rewrite& rewrite) {
  std::string options = rewrite.version2 ? sparkOption("writer.version", "PARQUET_2_0") : "";
  for (uint32_t column = 0; column < rewrite.columns.size(); ++column) {
    if (!usesDictionary(rewrite.columns[column].encoding))
      options += sparkOption("enable.dictionary#" + pathOf(review, column), "false");
  }
  if (rewrite.dictionaryBytes > trial::kUsualDictionaryLimit)
    options += sparkOption("dictionary.page.size", std::to_string(rewrite.dictionaryBytes));
  return options;
}

}  // namespace

Remedies rowGroupRows(uint64_t rows) {
  const std::string argument = format("row_group_size={}", rows);
  return {{argument, "A ParquetWriter starts a row group at every write, so gather small batches first."},
          {format("ROW_GROUP_SIZE {}", rows)},
          {argument},
          {sparkOption("block.size", "134217728") + sparkOption("block.row.count.limit", std::to_string(rows)),
           "The size, in bytes, is the default. Older releases have no limit on rows."}};
}

Remedies usualPages() {
  return {
      {"data_page_size=1048576, max_rows_per_page=20000", "These are the defaults."},
      none("No option: pages follow ROW_GROUP_SIZE."),
      {"data_page_size=1048576", "This is the default."},
      {sparkOption("page.size", "1048576") + sparkOption("page.row.count.limit", "20000"), "These are the defaults."}};
}

Remedies lessKeyValueMetadata(bool isArrowSchema) {
  return {
      {"store_schema=False", isArrowSchema ? "Types that only Arrow has are then lost."
                                           : "This drops all of the schema's metadata, and types that only Arrow has."},
      none("Leave the entry out of KV_METADATA."),
      none(isArrowSchema ? "No option: it always stores the Arrow schema." : "Leave the entry out of metadata=."),
      none("No option: it always stores its schema, with the fields' metadata.")};
}

Remedies noStatistics(const Review& review, const Columns& columns) {
  return {{"write_statistics=" + allBut(review, columns, &ColumnTotals::withStatistics)},
          none("No option: it leaves long bounds out by itself."),
          {"statistics=False", "For every column."},
          {sparkOption("statistics.truncate.length", "64")}};
}

Remedies storage(const Review& review, const Rewrite& rewrite, trial::WriterName writer) {
  const Remedy other = none("Its own program also chooses encodings.");
  Remedies out{other, other, other, other};
  out.pyarrow.option = format("compression=\"{}\"", codecOption(rewrite.compression));
  out.polars.option = format("compression=\"{}\"", codecOption(rewrite.compression, "uncompressed"));
  out.duckdb.option = "COMPRESSION " + codecOption(rewrite.compression, "uncompressed");
  out.spark.option = format(".option(\"compression\", \"{}\")", codecOption(rewrite.compression));
  out.polars.note = "It chooses encodings by itself.";
  switch (writer) {
    case trial::WriterName::Pyarrow: out.pyarrow = {pyarrowStorage(review, rewrite)}; break;
    case trial::WriterName::Polars: break;
    case trial::WriterName::DuckDb:
      out.duckdb = {format("{}, PARQUET_VERSION V{}, DICTIONARY_SIZE_LIMIT {}", out.duckdb.option,
                           rewrite.version2 ? 2 : 1, rewrite.dictionaryEntries)};
      break;
    case trial::WriterName::Spark: out.spark = {out.spark.option + sparkEncodings(review, rewrite)}; break;
  }
  return out;
}

Remedies microseconds() {
  const Remedy never = none("It never writes INT96.");
  return {{"use_deprecated_int96_timestamps=False"},
          never,
          never,
          {"spark.conf.set(\"spark.sql.parquet.outputTimestampType\", \"TIMESTAMP_MICROS\")"}};
}

Remedies noCompression(const Review& review, const Columns& columns) {
  std::string kept;
  for (const uint32_t column : othersWith(review, columns, &ColumnTotals::chunks)) {
    const uint32_t codecs = review.column(column).codecs;
    if (codecs <= 1) continue;
    const std::string codec = lowercase(nameOf(static_cast<Codec>(std::bit_width(codecs) - 1)));
    kept += format("{}{}: \"{}\"", kept.empty() ? "" : ", ", literal(pathOf(review, column)), codec);
  }
  const char* note = kept.empty() ? "" : "For every column.";
  return {kept.empty() ? Remedy{"compression=\"none\""}
                       : Remedy{"compression={" + kept + "}", "Columns left out are not compressed."},
          {"COMPRESSION uncompressed", note},
          {"compression=\"uncompressed\"", note},
          {".option(\"compression\", \"none\")", note}};
}

Remedies pageIndex() {
  return {{"write_page_index=True"},
          none("No option: it writes no page index."),
          {"statistics=True", "This is the default, and writes one."},
          none("No option: parquet-java has written one since 1.11.")};
}

Remedies sortBy(const Review& review, uint32_t column) {
  const std::string name = literal(pathOf(review, column));
  std::string identifier;
  for (const std::string& part : review.file.schema().column(column).path()) {
    identifier += identifier.empty() ? "\"" : ".\"";
    for (const char letter : part) identifier.append(letter == '"' ? 2 : 1, letter);
    identifier += '"';
  }
  const std::vector<std::string> path = review.file.schema().column(column).path();
  std::string polars = path.size() == 1 ? name : format("pl.col({})", literal(path[0]));
  std::string pyarrow = literal(path[0]);
  for (const std::string& part : std::span(path).subspan(1)) {
    polars += format(".struct.field({})", literal(part));
    pyarrow += ", " + literal(part);
  }
  return {{path.size() == 1 ? format("table.sort_by({})", name)
                            : format("table.sort_by([(pc.field({}), \"ascending\")])", pyarrow)},
          {"ORDER BY " + identifier, "In the query that is copied."},
          {format("df.sort({})", polars)},
          {format("df.sort({})", name)}};
}

Remedies bloomFilters(const Review& review, const std::vector<FilterSize>& filters) {
  std::string entries;
  std::string spark;
  Columns columns;
  uint64_t most = 0;
  for (const auto [column, distinct] : filters) {
    const std::string path = pathOf(review, column);
    entries += format("{}{}: {{\"ndv\": {}, \"fpp\": 0.01}}", entries.empty() ? "" : ", ", literal(path), distinct);
    spark += sparkOption("bloom.filter.expected.ndv#" + path, std::to_string(distinct));
    columns.push_back(column);
    most = std::max(most, distinct);
  }
  // parquet-java caps a filter at 1 MiB unless told otherwise.
  if (most > 800'000) spark += sparkOption("bloom.filter.max.bytes", std::to_string(std::bit_ceil(most * 5 / 4)));
  const bool hasOthers = !othersWith(review, columns, &ColumnTotals::withBloomFilter).empty();
  const Remedy pyarrow{"bloom_filter_options={" + entries + "}", hasOthers ? "Keep the other columns' entries." : ""};
  return {pyarrow,
          {format("BLOOM_FILTER_FALSE_POSITIVE_RATIO 0.01, DICTIONARY_SIZE_LIMIT {}", most),
           "It writes a filter only beside a dictionary, so other columns may get both, at a price that only the "
           "estimate of its own program includes."},
          throughPyarrow(pyarrow),
          {spark}};
}

}  // namespace underlay::advise::remedies
