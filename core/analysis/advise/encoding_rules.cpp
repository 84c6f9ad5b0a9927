// Advice on how values are stored: dictionaries, encodings and compression.

#include <bit>

#include "analysis/advise/forecast.hpp"
#include "analysis/advise/remedies.hpp"
#include "text/format.hpp"

namespace underlay::advise {
namespace {

struct Wording {
  Change change;
  const char* code;
  const char* title;
  /// The rest of a sentence that begins with the columns' names.
  const char* problem;
  /// Whether writers do this by default, in which case the saving must be larger to be reported.
  bool isUsual;
};

constexpr Wording kWordings[] = {
    {Change::LargerDictionary, "dictionary-overflow", "A dictionary overflowed",
     "the dictionary reached the writer's limit and later pages fell back to PLAIN, though the values go on repeating.",
     false},
    {Change::AddDictionary, "no-dictionary", "Repeating values have no dictionary",
     "the same few values are stored again and again as PLAIN.", false},
    {Change::DropDictionary, "useless-dictionary", "A dictionary does not pay",
     "the values hardly repeat, so the dictionary holds nearly all of them and its indices come on top.", true},
    {Change::DeltaIntegers, "unsuited-encoding", "Integers would be smaller as deltas",
     "each value is close to the one before. DELTA_BINARY_PACKED stores only the differences; check that your readers "
     "take it.",
     true},
    {Change::DeltaStrings, "unsuited-encoding", "Strings would be smaller as deltas",
     "values share long prefixes with the one before. DELTA_BYTE_ARRAY stores only the rest; check that your readers "
     "take it.",
     true},
    {Change::SplitStreams, "unsuited-encoding", "Floats would compress better split by byte",
     "some bytes of each value hardly vary. BYTE_STREAM_SPLIT puts them together for the codec; check that your "
     "readers take it.",
     true},
};

Evidence evidenceFor(const Review& review, const Forecast& forecast) {
  const ColumnSample& sample = *forecast.sample;
  const ColumnSample::Dictionary& dictionary = sample.dictionary;
  const ColumnTotals& column = review.column(sample.chunk.column);
  const std::string name = review.nameOf(sample.chunk.column);
  const auto bits = [&](uint64_t bytes) { return 8 * static_cast<double>(bytes) / static_cast<double>(column.values); };
  switch (forecast.change) {
    case Change::LargerDictionary:
      return {format("{}: the dictionary stopped at {} ({}){}", name, plural(dictionary.entries, "entry", "entries"),
                     byteSize(dictionary.uncompressed),
                     dictionary.pages > 0 ? format(", and page {} is PLAIN", dictionary.pages) : ""),
              sample.pagePath};
    case Change::AddDictionary:
      return {format("{}: a page has {} distinct among {}", name, grouped(sample.values.distinct),
                     plural(sample.values.count, "value")),
              sample.pagePath};
    case Change::DropDictionary:
      return {format("{}: a dictionary has {} for {}", name, plural(dictionary.entries, "entry", "entries"),
                     plural(dictionary.slots > 0 ? dictionary.slots : sample.chunkSlots, "value")),
              paths::chunk(sample.chunk) + "/dictionary_page"};
    default:
      return {format("{}: {:.1f} bits a value as stored; a sampled page would need about {:.1f}", name,
                     bits(forecast.before), bits(forecast.after)),
              sample.pagePath};
  }
}

Remedies remediesFor(const Review& review, const Columns& columns, const std::vector<Forecast>& forecasts) {
  switch (forecasts.front().change) {
    case Change::AddDictionary: return remedies::dictionary(review, columns);
    case Change::DropDictionary: return remedies::noDictionary(review, columns);
    case Change::DeltaIntegers: return remedies::encoding(review, columns, Encoding::DeltaBinaryPacked);
    case Change::DeltaStrings: return remedies::encoding(review, columns, Encoding::DeltaByteArray);
    case Change::SplitStreams: return remedies::encoding(review, columns, Encoding::ByteStreamSplit);
    case Change::LargerDictionary: break;
  }
  uint64_t bytes = 1 << 19;
  uint64_t entries = 0;
  for (const Forecast& forecast : forecasts) {
    bytes = std::max(bytes, forecast.dictionaryBytes);
    entries = std::max(entries, forecast.dictionaryEntries);
  }
  return remedies::largerDictionary(std::bit_ceil(2 * bytes), std::bit_ceil(2 * entries));
}

void adviseOnChange(Review& review, const Wording& wording, const std::vector<Forecast>& all) {
  std::vector<Forecast> forecasts;
  Columns columns;
  uint64_t saving = 0;
  uint64_t firmSaving = 0;
  for (const Forecast& forecast : all) {
    if (forecast.change != wording.change || review.share(forecast.saving()) < 0.005) continue;
    forecasts.push_back(forecast);
    columns.push_back(forecast.sample->chunk.column);
    saving += forecast.saving();
    firmSaving += forecast.firm ? forecast.saving() : 0;
  }
  if (review.share(saving) < (wording.isUsual ? 0.15 : 0.1) || saving < (wording.isUsual ? 500'000 : 100'000)) return;
  Advice& advice = review.add(wording.code, wording.title,
                              format("In {}, {}", review.namesOf(columns), wording.problem), review.share(saving));
  for (const Forecast& forecast : std::span(forecasts).first(std::min(forecasts.size(), kMaxEvidence))) {
    advice.evidence.push_back(evidenceFor(review, forecast));
  }
  if (firmSaving >= saving - saving / 10 && saving < review.size()) {
    advice.estimates.push_back({Estimate::Measure::FileBytes, review.size(), review.size() - saving});
  }
  advice.remedies = remediesFor(review, columns, forecasts);
  advice.columns = std::move(columns);
}

}  // namespace

void adviseOnEncodings(Review& review) {
  std::vector<Forecast> forecasts;
  for (const ColumnSample& sample : review.samples) {
    if (const auto forecast = bestForecast(review.column(sample.chunk.column), sample)) forecasts.push_back(*forecast);
  }
  for (const Wording& wording : kWordings) adviseOnChange(review, wording, forecasts);
}

void adviseOnCompression(Review& review) {
  Columns columns;
  uint64_t stored = 0;
  uint64_t uncompressed = 0;
  bool costly = false;
  for (uint32_t index = 0; index < review.totals.columns().size(); ++index) {
    const ColumnTotals& column = review.column(index);
    if (!column.compressed() || column.stored < column.uncompressed - column.uncompressed / 50) continue;
    // Indices are packed already, tiny pages cannot shrink, and either costs little to pass through a codec.
    const uint64_t dictionary = review.totals.sizes().columns[index][SizePart::Dictionary].stored;
    const bool mostlyIndices = column.withDictionary > column.fellBack && dictionary < column.stored / 2;
    if (mostlyIndices || column.stored < 16'000 * uint64_t{column.chunks}) continue;
    columns.push_back(index);
    stored += column.stored;
    uncompressed += column.uncompressed;
    costly |= column.uses(Codec::Gzip) || column.uses(Codec::Brotli) || column.uses(Codec::Zstd);
  }
  // Snappy and LZ4 pass over such bytes at nearly the speed of a copy.
  if (stored < 500'000 || review.share(stored) < (costly ? 0.5 : 0.9)) return;
  Advice& advice =
      review.add("useless-compression", "Compression gains nothing",
                 format("In {}, {} of pages are stored in {}. Every write and read still pays for the codec.",
                        review.namesOf(columns), byteSize(uncompressed), byteSize(stored)),
                 0.05);
  for (const uint32_t index : std::span(columns).first(std::min(columns.size(), kMaxEvidence))) {
    const ColumnTotals& column = review.column(index);
    advice.evidence.push_back({format("{}: {} turns {} into {}", review.nameOf(index), codecNames(column.codecs),
                                      plural(column.uncompressed, "byte"), grouped(column.stored)),
                               review.metadataField(index, "total_compressed_size")});
  }
  advice.remedies = remedies::noCompression(review, columns);
  advice.columns = std::move(columns);
}

}  // namespace underlay::advise
