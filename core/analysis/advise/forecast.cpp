#include "analysis/advise/forecast.hpp"

#include <bit>
#include <cmath>

namespace underlay::advise {
namespace {

constexpr uint64_t kMinSample = 200;
constexpr double kUsualDictionaryLimit = 1 << 20;
constexpr double kLargestDictionary = 32 << 20;

/// Scales figures of the sampled page or chunk to the whole column.
class Forecaster {
 public:
  Forecaster(const ColumnTotals& column, const ColumnSample& sample) : column_(column), sample_(sample) {}

  std::optional<Forecast> best() {
    const bool plain = sample_.encoding == Encoding::Plain;
    const bool hasDictionary = sample_.dictionary.entries > 0;
    if (plain) wholeDictionary(hasDictionary);
    if (hasDictionary) dropDictionary();
    if (plain || usesDictionary(sample_.encoding)) reencode();
    return best_;
  }

 private:
  /// The column's pages, if each value took `valueBytes` beside its levels and headers.
  double columnBytes(double valueBytes) const {
    const double around = real(sample_.levelBytes + sample_.headerBytes) / real(sample_.pageSlots);
    return real(column_.values) * (around + valueBytes * sample_.presentShare);
  }
  /// Whether compression could not add a quarter to the saving, even by shrinking `after` to nothing.
  bool beyondCompression(double after) const { return !column_.compressed() || after <= 0.2 * real(column_.stored); }

  Forecast* offer(Change change, double after, double mostOfBefore, bool firm) {
    if (after > mostOfBefore * real(column_.stored) || (best_ && real(best_->after) <= after)) return nullptr;
    return &best_.emplace(
        Forecast{change, &sample_, column_.stored, static_cast<uint64_t>(std::max(after, 0.0)), firm});
  }

  void wholeDictionary(bool overflowed) {
    const ValueTraits& values = sample_.values;
    const ColumnSample::Dictionary& dictionary = sample_.dictionary;
    const Cardinality cardinality = cardinalityOf(sample_);
    const double plainBytes = cardinality.distinct * real(values.plainBytes) / real(values.count);
    if (plainBytes > (overflowed ? kLargestDictionary : kUsualDictionaryLimit)) return;
    const double packing = overflowed ? real(dictionary.stored) / real(dictionary.uncompressed + 1) : 1;
    const double bits = std::bit_width(static_cast<uint64_t>(std::max(cardinality.distinct - 1, 1.0)));
    const double indexBytes = std::min(bits / 8, real(values.runs) * (2 + std::ceil(bits / 8)) / real(values.count));
    const double dictionaries = plainBytes * packing * real(column_.values) / real(sample_.chunkSlots);
    const double after = columnBytes(indexBytes) + dictionaries;
    // Uniformly random values give dictionary indices that no codec can shrink.
    const bool firm = cardinality.even
                          ? overflowed || !column_.compressed() || dictionaries < 0.15 * (real(column_.stored) - after)
                          : cardinality.exhausted && beyondCompression(after);
    if (Forecast* forecast = offer(overflowed ? Change::LargerDictionary : Change::AddDictionary, after, 0.7, firm)) {
      forecast->dictionaryEntries = static_cast<uint64_t>(cardinality.distinct);
      forecast->dictionaryBytes = static_cast<uint64_t>(plainBytes);
    }
  }

  /// Values that hardly repeat would be stored as they are in the dictionary, and their indices saved.
  void dropDictionary() {
    const ColumnSample::Dictionary& dictionary = sample_.dictionary;
    const bool fellBack = dictionary.slots > 0;
    if (!fellBack && column_.fellBack > 0) return;
    const double slots = real(fellBack ? dictionary.slots : sample_.chunkSlots);
    const double repeats = std::max(slots * sample_.presentShare - real(dictionary.entries), 0.0);
    if (repeats > 0.1 * slots) return;
    const double indices = fellBack ? real(dictionary.indexBytes) : real(sample_.chunkStored) - real(dictionary.stored);
    const double around =
        real(sample_.levelBytes + (fellBack ? 0 : sample_.headerBytes)) / real(sample_.pageSlots) * slots;
    const double saving = indices - around - repeats * real(dictionary.stored) / real(dictionary.entries);
    // A codec that packs one large dictionary page well may do otherwise on many data pages.
    const bool firm =
        saving >= 0.1 * real(dictionary.uncompressed - std::min(dictionary.uncompressed, dictionary.stored));
    offer(Change::DropDictionary, real(column_.stored) * (1 - saving / real(sample_.chunkStored)), 0.95, firm);
  }

  void reencode() {
    const ValueTraits& values = sample_.values;
    if (values.deltaBytes > 0) {
      const double after = columnBytes(real(values.deltaBytes) / real(values.count));
      offer(sample_.type == PhysicalType::ByteArray ? Change::DeltaStrings : Change::DeltaIntegers, after, 0.5,
            beyondCompression(after));
    }
    const bool codesEntropy = column_.uses(Codec::Zstd) || column_.uses(Codec::Gzip) || column_.uses(Codec::Brotli);
    if (values.splitBytes > 0 && codesEntropy) {
      offer(Change::SplitStreams, columnBytes(real(values.splitBytes) / real(values.count)), 0.75, false);
    }
  }

  const ColumnTotals& column_;
  const ColumnSample& sample_;
  std::optional<Forecast> best_;
};

}  // namespace

Cardinality cardinalityOf(const ColumnSample& sample) {
  const ValueTraits& values = sample.values;
  const double inChunk = real(sample.chunkSlots) * sample.presentShare;
  if (usesDictionary(sample.encoding)) return {real(sample.dictionary.entries), false, true};
  // The pages before a fallback are often the larger sample, and their headers count both draws and distinct values.
  const double before = real(sample.dictionary.slots) * sample.presentShare;
  const double draws = std::max(before, real(values.count));
  const double distinct = real(before > real(values.count) ? sample.dictionary.entries : values.distinct);
  if (draws - distinct < 50) return {inChunk};
  const double choices = likelyChoices(distinct, draws);
  const auto predicts = [&](uint64_t among, uint64_t found) {
    return std::abs(expectedDistinct(choices, real(among)) - real(found)) <= 0.03 * real(found);
  };
  const bool scattered = values.runs > values.count / 3;
  const bool even =
      scattered && predicts(values.count, values.distinct) && predicts(values.count / 2, values.distinctInFirstHalf);
  const bool exhausted = scattered && real(values.distinct) <= 1.02 * real(values.distinctInFirstHalf);
  if (even) return {expectedDistinct(choices, inChunk), true, exhausted};
  return {exhausted ? distinct : distinct * inChunk / draws, false, exhausted};
}

std::optional<Forecast> bestForecast(const ColumnTotals& column, const ColumnSample& sample) {
  if (sample.values.count < kMinSample) return std::nullopt;
  return Forecaster(column, sample).best();
}

}  // namespace underlay::advise
