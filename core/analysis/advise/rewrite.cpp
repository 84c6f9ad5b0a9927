#include "analysis/advise/rewrite.hpp"

#include <bit>
#include <cmath>

#include "analysis/advise/filter_rules.hpp"

namespace underlay::advise {
namespace {

using trial::ColumnTrial;
using trial::Compression;
using trial::Outcome;
using trial::WriterName;

/// A setting changes only if that leaves less than this share of the bytes. Trials cannot tell closer sizes apart.
constexpr double kClearlySmaller = 0.98;
constexpr double kClearlyBetterCodec = 0.96;
/// Nor does it change to save this share of an average column.
constexpr double kTrifle = 0.004;
/// Room for row groups that have more distinct values than those sampled.
constexpr double kHeadroom = 1.25;

/// What DuckDB or parquet-java writes where it has no dictionary.
Encoding secondChoice(WriterName writer, bool version2, const ColumnTrial& trial) {
  using enum Encoding;
  if (!version2) return Plain;
  const bool isDuckDb = writer == WriterName::DuckDb;
  for (const Encoding encoding :
       {DeltaBinaryPacked, isDuckDb ? DeltaLengthByteArray : DeltaByteArray, isDuckDb ? ByteStreamSplit : Plain}) {
    if (trial.find(encoding) != nullptr) return encoding;
  }
  return Plain;
}

/// Polars decides by itself: a dictionary for top-level integers and text, unless most values are distinct.
bool polarsUsesDictionary(const SchemaNode& column, const ColumnTrial& trial, double groupRows) {
  const PhysicalType type = column.physical();
  const bool suits = type == PhysicalType::Int32 || type == PhysicalType::Int64 || type == PhysicalType::ByteArray;
  return suits && column.parent->parent == nullptr && trial.dictionaryEntries <= 0.75 * groupRows;
}

class Rewriter {
 public:
  Rewriter(const Review& review, const Study& study, const Arrangement& arrangement, const Features& features)
      : review_(review),
        study_(study),
        writer_(study.writer().name),
        arrangement_(arrangement),
        features_(features),
        groupRows_(real(std::min(arrangement.groupRows, review.file.numRows()))) {
    trial::ByCompression stored;
    for (uint32_t index = 0; index < arrangement.columns.size(); ++index) {
      const ColumnTotals& column = review.column(index);
      stored[presentCompression(review.file, column)] += real(column.stored);
      hasDeltas_ |= (column.encodings & (bitOf(Encoding::DeltaBinaryPacked) | bitOf(Encoding::DeltaByteArray) |
                                         bitOf(Encoding::DeltaLengthByteArray))) != 0;
      hasFilters_ |= column.withBloomFilter > 0;
      hasPageIndex_ |= column.withPageIndex > 0;
    }
    compression_ = static_cast<Compression>(std::ranges::max_element(stored.figures) - stored.figures.begin());
  }

  Rewrite faithful() const { return inPresentVersion({}, false); }

  Rewrite smallest() const {
    Rewrite kept = smallestUnder({});
    Rewrite changed = smallestUnder(trial::compressionOf(Codec::Zstd, study_.writer().zstdLevel));
    return real(changed.fileBytes) < kClearlyBetterCodec * real(kept.fileBytes) ? changed : kept;
  }

 private:
  uint64_t usualEntries() const { return rounded(groupRows_ / 5); }

  /// DuckDB packs the deltas of INT32 in up to 33 bits, which pyarrow refuses.
  bool isReadable(uint32_t column, Encoding encoding) const {
    if (encoding == Encoding::ByteStreamSplit) return !study_.isReadBySpark();
    return encoding != Encoding::DeltaBinaryPacked || writer_ != WriterName::DuckDb ||
           !arrangement_.columns[column].hasWideDeltas;
  }

  bool isReadable(const Rewrite& rewrite) const {
    for (uint32_t column = 0; column < rewrite.columns.size(); ++column) {
      if (!isReadable(column, rewrite.columns[column].encoding)) return false;
    }
    return true;
  }

  Rewrite inPresentVersion(std::optional<Compression> compression, bool improves) const {
    Rewrite rewrite = build(compression, hasDeltas_, usualEntries(), improves);
    return isReadable(rewrite) ? rewrite : build(compression, false, usualEntries(), improves);
  }

  Rewrite smallestUnder(std::optional<Compression> compression) const {
    std::vector<uint64_t> limits{usualEntries()};
    if (writer_ == WriterName::DuckDb) {
      for (const ColumnTrial& trial : arrangement_.columns) {
        const uint64_t limit = std::bit_ceil(rounded(kHeadroom * trial.dictionaryEntries) + 1);
        if (!std::ranges::contains(limits, limit)) limits.push_back(limit);
      }
    }
    Rewrite best = inPresentVersion(compression, true);
    const double worthwhile = kClearlySmaller * real(best.fileBytes);
    for (const bool version2 : {false, true}) {
      for (const uint64_t limit : limits) {
        Rewrite other = build(compression, version2, limit, true);
        if (real(other.fileBytes) < worthwhile && other.fileBytes < best.fileBytes && isReadable(other))
          best = std::move(other);
      }
    }
    return best;
  }

  /// The outcomes that the writer can be made to give under these settings.
  std::vector<const Outcome*> possible(uint32_t column, const Rewrite& rewrite) const {
    const ColumnTrial& trial = arrangement_.columns[column];
    const Outcome* dictionary = trial.find(Encoding::RleDictionary);
    const Outcome* other = trial.find(secondChoice(writer_, rewrite.version2, trial));
    const auto onlyIf = [&](bool isChosen) { return isChosen && dictionary != nullptr ? dictionary : other; };
    if (writer_ == WriterName::DuckDb) return {onlyIf(trial.dictionaryEntries <= real(rewrite.dictionaryEntries))};
    if (writer_ == WriterName::Polars)
      return {onlyIf(polarsUsesDictionary(review_.file.schema().column(column), trial, groupRows_))};
    if (writer_ == WriterName::Spark) return {other, onlyIf(trial.paysAtOnce)};
    std::vector<const Outcome*> all;
    for (const Outcome& outcome : trial.outcomes) {
      if (!outcome.fallsBack && isReadable(column, outcome.encoding)) all.push_back(&outcome);
    }
    return all;
  }

  void chooseEncoding(uint32_t column, const Rewrite& rewrite, bool improves, ColumnChoice& choice) const {
    const Outcome* present = outcomeOf(arrangement_.columns[column], choice);
    if (present == nullptr) return;
    const std::vector<const Outcome*> outcomes = possible(column, rewrite);
    const auto bytesOf = [&](const Outcome* outcome) { return outcome->bytes[choice.compression]; };
    const Outcome* best = *std::ranges::min_element(outcomes, {}, bytesOf);
    // A dictionary that falls back would follow the limit that another column raises, so an improvement leaves none.
    const bool canStay =
        present->fallsBack ? !improves && writer_ == WriterName::Pyarrow : std::ranges::contains(outcomes, present);
    const double trifle = 100 + kTrifle * real(review_.size()) / real(arrangement_.columns.size());
    const bool stays = canStay && (!improves || bytesOf(best) + trifle >= kClearlySmaller * bytesOf(present));
    choice.outcome = stays ? present : best;
    choice.encoding = choice.outcome->encoding;
    choice.fallsBack = choice.outcome->fallsBack;
    // Only pyarrow takes a level for each column.
    if (improves && writer_ == WriterName::Pyarrow && choice.compression == Compression::Zstd1 &&
        choice.outcome->bytes[Compression::Zstd3] < kClearlyBetterCodec * bytesOf(choice.outcome))
      choice.compression = Compression::Zstd3;
  }

  uint64_t filterValues(uint32_t column, const ColumnChoice& choice) const {
    const bool isNew = std::ranges::contains(features_.newFilters, column);
    // DuckDB writes a filter beside every dictionary or beside none, and Polars writes none.
    const bool has = writer_ == WriterName::DuckDb
                         ? (hasFilters_ || !features_.newFilters.empty()) && usesDictionary(choice.encoding)
                         : writer_ != WriterName::Polars && (isNew || review_.column(column).withBloomFilter > 0);
    if (!has) return 0;
    const ColumnTrial& trial = arrangement_.columns[column];
    if (choice.outcome == nullptr) return rounded(groupRows_);
    const double distinct = std::max(trial.dictionaryEntries, 1.0);
    return rounded(writer_ == WriterName::DuckDb ? distinct
                                                 : valuesToSizeFor(distinct, groupRows_ * trial.valuesPerRow));
  }

  Rewrite build(std::optional<Compression> compression, bool version2, uint64_t entries, bool improves) const {
    const bool hasVersions = writer_ == WriterName::DuckDb || writer_ == WriterName::Spark;
    const bool isPyarrow = writer_ == WriterName::Pyarrow;
    Rewrite rewrite{.arrangement = &arrangement_,
                    .compression = compression.value_or(compression_),
                    .version2 = hasVersions && version2,
                    .dictionaryEntries = entries,
                    .pageIndex = isPyarrow ? hasPageIndex_ || features_.pageIndex : writer_ != WriterName::DuckDb};
    for (const uint32_t column : features_.newFilters) {
      const uint64_t needed = rounded(kHeadroom * arrangement_.columns[column].dictionaryEntries) + 1;
      rewrite.dictionaryEntries = std::max(rewrite.dictionaryEntries, needed);
    }
    for (uint32_t column = 0; column < arrangement_.columns.size(); ++column) {
      ColumnChoice choice = presentChoice(review_, column);
      if (compression || !isPyarrow) choice.compression = rewrite.compression;
      if (isPyarrow && !compression && std::ranges::contains(review_.wishes.uncompressed, column))
        choice.compression = Compression::None;
      choice.statistics = !isPyarrow ||
                          (choice.statistics && !std::ranges::contains(review_.wishes.noStatistics, column)) ||
                          std::ranges::contains(study_.judgedColumns(), column);
      chooseEncoding(column, rewrite, improves, choice);
      choice.filterValues = filterValues(column, choice);
      const double dictionary = arrangement_.columns[column].dictionaryBytes;
      if (usesDictionary(choice.encoding) && !choice.fallsBack &&
          kHeadroom * dictionary > real(rewrite.dictionaryBytes))
        rewrite.dictionaryBytes = std::bit_ceil(rounded(kHeadroom * dictionary));
      rewrite.columns.push_back(choice);
    }
    // Raising the limit would change the columns that are to go on falling back.
    if (std::ranges::contains(rewrite.columns, true,
                              [](const ColumnChoice& each) { return each.fallsBack && each.outcome; }))
      rewrite.dictionaryBytes = trial::kUsualDictionaryLimit;
    measure(review_, study_, rewrite);
    return rewrite;
  }

  const Review& review_;
  const Study& study_;
  WriterName writer_;
  const Arrangement& arrangement_;
  const Features& features_;
  double groupRows_;
  /// The one that most of the file has.
  Compression compression_;
  bool hasDeltas_ = false;
  bool hasFilters_ = false;
  bool hasPageIndex_ = false;
};

}  // namespace

ColumnChoice presentChoice(const Review& review, uint32_t column) {
  const ColumnTotals& totals = review.column(column);
  ColumnChoice choice{.compression = presentCompression(review.file, totals),
                      .statistics = totals.withStatistics > 0 || totals.chunks == 0 ||
                                    review.file.schema().column(column).physical() == PhysicalType::Int96};
  choice.encoding = totals.mainEncoding();
  choice.fallsBack = usesDictionary(choice.encoding) && totals.fellBack > 0;
  return choice;
}

const Outcome* outcomeOf(const ColumnTrial& trial, const ColumnChoice& choice) {
  return trial.nearest(choice.encoding, choice.fallsBack);
}

Rewrite faithfulRewrite(const Review& review, const Study& study, const Arrangement& arrangement,
                        const Features& features) {
  return Rewriter(review, study, arrangement, features).faithful();
}

Rewrite smallestRewrite(const Review& review, const Study& study, const Arrangement& arrangement,
                        const Features& features) {
  return Rewriter(review, study, arrangement, features).smallest();
}

void measure(const Review& review, const Study& study, Rewrite& rewrite) {
  // The Thrift of a chunk's metadata, of a page's entries in the index, and of a filter's header, without bounds.
  const double chunkBytes = study.writer().name == WriterName::Pyarrow ? 92 : 64;
  constexpr double kIndexEntryBytes = 20;
  constexpr double kFilterHeaderBytes = 16;
  const double rows = real(review.file.numRows());
  const double groups = std::ceil(rows / real(rewrite.arrangement->groupRows));
  double footer = real(review.footerSize() - std::min(review.footerSize(), review.totals.rowGroupBytes()));
  double body = 0;
  for (uint32_t column = 0; column < rewrite.columns.size(); ++column) {
    ColumnChoice& choice = rewrite.columns[column];
    const ColumnTrial& trial = rewrite.arrangement->columns[column];
    const bool isTried = choice.outcome != nullptr;
    // Writers leave out or cut bounds that are longer.
    const double longest = study.writer().name == WriterName::Pyarrow ? 4096 : 64;
    const double bounds = choice.statistics ? 2 * std::min(isTried ? trial.bytesPerValue : 8, longest) : 0;
    const double pages = isTried ? std::max(rows / trial.rowsPerPage, groups) : groups;
    choice.bytes = isTried ? choice.outcome->bytes[choice.compression] : real(review.column(column).stored);
    // pyarrow puts a page's bounds in the index, or else in its header.
    if (!rewrite.pageIndex && study.writer().name == WriterName::Pyarrow && isTried)
      choice.bytes += pages * (bounds + 14);
    choice.indexBytes = rewrite.pageIndex ? pages * (kIndexEntryBytes + bounds) : 0;
    body += choice.bytes + choice.indexBytes;
    if (choice.filterValues > 0) body += groups * (real(bloomFilterBytes(choice.filterValues)) + kFilterHeaderBytes);
    footer += groups * (chunkBytes + real(review.file.schema().column(column).name.size()) + bounds);
  }
  rewrite.footerBytes = rounded(footer);
  rewrite.fileBytes = rounded(body + footer) + 4 + kTrailerBytes;
}

}  // namespace underlay::advise
