// Compiled for speed: it builds the dictionaries of whole row groups.
#include "trial/column_trial.hpp"

#include <bit>
#include <cmath>

#include "trial/decode_time.hpp"
#include "trial/windows.hpp"
#include "values/order.hpp"

namespace underlay::trial {
namespace {

constexpr double kPageBytes = 1 << 20;
/// A shorter page would compress much worse than those that it stands for.
constexpr double kMinPageBytes = 32 << 10;
/// A few long pages are sample enough, but short ones vary more.
constexpr uint32_t kLongPages = 16;
constexpr uint32_t kShortPages = 128;
constexpr uint32_t kMaxGroups = 4;
constexpr double kLargestDictionary = 32 << 20;

std::vector<Encoding> encodingsFor(const ColumnValues& values) {
  using enum Encoding;
  switch (values.type) {
    case PhysicalType::Int32:
    case PhysicalType::Int64: return {Plain, DeltaBinaryPacked};
    case PhysicalType::Float:
    case PhysicalType::Double: return {Plain, ByteStreamSplit};
    case PhysicalType::ByteArray:
      // Writers store a decimal again at a fixed length.
      if (values.column->meaning() == Logical::Decimal) return {Plain};
      return {Plain, DeltaLengthByteArray, DeltaByteArray};
    default: return {Plain};
  }
}

bool hasWideDeltas(const ColumnValues& values) {
  if (values.type != PhysicalType::Int32 || values.distinct.count() == 0) return false;
  const bool isUnsigned = orderOf(*values.column) == Order::UInt32;
  int64_t least = INT64_MAX;
  int64_t most = INT64_MIN;
  for (uint32_t id = 0; id < values.distinct.count(); ++id) {
    const auto bits = load<uint32_t>(values.distinct[id].data());
    const int64_t number = isUnsigned ? int64_t{bits} : int64_t{static_cast<int32_t>(bits)};
    least = std::min(least, number);
    most = std::max(most, number);
  }
  return most - least > INT32_MAX;
}

/// Adds up some pages, to give the cost of one row or byte of them.
class Tally {
 public:
  explicit Tally(const TrialOptions& options) : options_(options) {}

  bool wantsTime() const { return options_.timesDecoding && pages_ == 0; }
  /// `units` is what the page stands for, and `decoding` the time that its values took.
  void add(Bytes page, double units, double decoding) {
    const Compression first = options_.compressions.front();
    const bool triesAll = pages_ % 4 == 0;
    for (const Compression compression : options_.compressions) {
      if (compression != first && !triesAll) break;
      const Bytes stored = compress(compression, page, buffer_);
      if (compression == first) firstBytes_ += real(stored.size());
      if (triesAll) compared_[compression] += real(stored.size());
      if (wantsTime()) time_[compression] = (decoding + timeToDecompress(compression, stored, page.size())) / units;
    }
    if (wantsTime()) time_[Compression::None] = decoding / units;
    rawBytes_ += real(page.size());
    units_ += units;
    ++pages_;
  }
  void addTo(Outcome& outcome, double units, double bytesScale = 1, bool isDictionary = false) const {
    if (pages_ == 0) return;
    ByCompression bytes;
    bytes.add(compared_, firstBytes_ / std::max(compared_[options_.compressions.front()], 1.0));
    bytes[Compression::None] = rawBytes_;
    outcome.bytes.add(bytes, bytesScale * units / units_);
    if (isDictionary) outcome.dictionary.add(bytes, units / units_);
    outcome.decodeMilliseconds.add(time_, units);
  }

 private:
  const TrialOptions& options_;
  Buffer buffer_;
  uint32_t pages_ = 0;
  double units_ = 0;
  double rawBytes_ = 0;
  double firstBytes_ = 0;
  ByCompression compared_;
  ByCompression time_;
};

/// The dictionary of some consecutive rows, which stand for a row group.
struct GroupDictionary {
  std::vector<uint32_t> entries;
  /// How many there are after each row.
  std::vector<uint32_t> countAfter;
  double bytes = 0;

  /// By how much it would grow if the rows went on to `rows`. Its growth from one doubling of the rows to the next is
  /// taken to go on slowing as it has.
  double growthTo(double rows) const {
    const size_t seen = countAfter.size();
    if (rows <= real(seen) || seen < 4 || countAfter[seen / 4] == 0) return 1;
    const double earlier = std::log2(real(countAfter[seen / 2]) / countAfter[seen / 4]);
    double exponent = std::log2(real(entries.size()) / countAfter[seen / 2]);
    const double slowing = earlier > 0 ? std::min(exponent / earlier, 1.0) : 1;
    double doubled = 0;
    double left = std::log2(rows / real(seen));
    while (left > 0) {
      exponent = std::min(exponent * slowing, 1.0);
      doubled += exponent * std::min(left--, 1.0);
    }
    return std::exp2(doubled);
  }
};

class Trier {
 public:
  Trier(const ColumnValues& values, const RowOrder& order, const TrialOptions& options)
      : values_(values), options_(options), places_(values.distinct.count(), ColumnValues::kNull) {
    for (const uint32_t row : order) {
      if (row < values.rows) order_.push_back(row);
    }
    rows_ = order.empty() ? values.rows : static_cast<uint32_t>(order_.size());
    rowsTogether_ = order.empty() ? std::min(rows_, options.rowsApart.value_or(rows_)) : rows_;
    constexpr size_t kEntriesMeasured = 1 << 16;
    const size_t step = values.ids.size() / kEntriesMeasured + 1;
    double present = 0;
    double bytes = 0;
    for (size_t at = 0; at < values.ids.size(); at += step) {
      if (values.ids[at] == ColumnValues::kNull) continue;
      ++present;
      bytes += plainSize(values.ids[at]);
    }
    valuesPerRow_ = present * real(step) / values.rows;
    bytesPerValue_ = bytes / std::max(present, 1.0);
  }

  ColumnTrial run(uint64_t groupRows) {
    groupRows = std::max<uint64_t>(std::min(groupRows, options_.rows), 1);
    const double rowBytes = std::max(valuesPerRow_ * bytesPerValue_, 1.0);
    const double perPage = std::min({real(options_.writer.pageRows), real(groupRows), kPageBytes / rowBytes + 1});
    const double affordable = std::max(real(options_.effort), kMinPageBytes) / rowBytes + 1;
    const auto pageRows = static_cast<uint32_t>(std::min({perPage, affordable, real(rows_)}));
    pages_ =
        static_cast<uint32_t>(std::clamp<double>(affordable / pageRows, 1, pageRows < 2000 ? kShortPages : kLongPages));
    if (std::exchange(pageRows_, pageRows) != pageRows) tryWithoutDictionary();

    ColumnTrial trial{
        .outcomes = flat_, .valuesPerRow = valuesPerRow_, .bytesPerValue = bytesPerValue_, .rowsPerPage = perPage};
    if (values_.type != PhysicalType::Boolean && (!options_.only || usesDictionary(*options_.only)))
      tryDictionary(groupRows, trial);
    const double pages = real(options_.rows) / real(groupRows) * std::ceil(real(groupRows) / perPage);
    for (Outcome& outcome : trial.outcomes) {
      for (double& bytes : outcome.bytes.figures) bytes += pages * options_.headerBytes;
    }
    return trial;
  }

 private:
  double plainSize(uint32_t id) const {
    return real(values_.distinct[id].size() + (values_.type == PhysicalType::ByteArray ? 4 : 0));
  }
  uint32_t rowAt(uint32_t place) const { return order_.empty() ? place : order_[place]; }

  /// Leaves the page's levels in `page_`, and the ids of its values in `ids_`.
  void beginPage(uint32_t first, uint32_t rows) {
    std::vector<uint32_t> repetitions;
    std::vector<uint32_t> definitions;
    ids_.clear();
    for (uint32_t place = first; place < first + rows; ++place) {
      const uint32_t row = rowAt(place);
      for (uint32_t at = values_.firstEntry(row), end = values_.firstEntry(row + 1); at < end; ++at) {
        if (!values_.repetitions.empty()) repetitions.push_back(values_.repetitions[at]);
        if (!values_.definitions.empty()) definitions.push_back(values_.definitions[at]);
        if (values_.ids[at] != ColumnValues::kNull) ids_.push_back(values_.ids[at]);
      }
    }
    page_.clear();
    encodeLevels(repetitions, values_.column->maxRepetition, options_.writer.dialect, page_);
    encodeLevels(definitions, values_.column->maxDefinition, options_.writer.dialect, page_);
  }

  /// The first `limit` bytes' worth, since a dictionary may repeat a long value any number of times.
  std::vector<Bytes> valuesOf(const std::vector<uint32_t>& ids, double limit) const {
    std::vector<Bytes> some;
    for (size_t at = 0; at < ids.size() && limit > 0; ++at) {
      some.push_back(values_.distinct[ids[at]]);
      limit -= plainSize(ids[at]);
    }
    return some;
  }

  double timeOfValues(Encoding encoding, size_t count, Bytes encoded, Batch& out, const Batch* dictionary) const {
    const auto width = static_cast<uint32_t>(values_.distinct.count() > 0 ? values_.distinct[0].size() : 1);
    return timeToDecode({encoding, values_.type, width, static_cast<uint32_t>(count), dictionary}, encoded, out);
  }

  /// Where the `index`th of `count` evenly spread pieces of `length` begins, among `total`.
  static uint32_t spread(uint32_t index, uint32_t count, uint32_t length, uint32_t total) {
    const uint32_t pieces = total / length;
    return static_cast<uint32_t>((2 * uint64_t{index} + 1) * pieces / (2 * uint64_t{count})) * length;
  }

  void tryWithoutDictionary() {
    std::vector<Encoding> encodings = encodingsFor(values_);
    std::erase_if(encodings,
                  [&](Encoding each) { return each != Encoding::Plain && each != options_.only.value_or(each); });
    std::vector<Tally> tallies;
    while (tallies.size() < encodings.size()) tallies.emplace_back(options_);
    const uint32_t pages = std::min(pages_, rows_ / pageRows_);
    for (uint32_t page = 0; page < pages; ++page) {
      beginPage(spread(page, pages, pageRows_, rows_), pageRows_);
      const size_t levels = page_.size();
      const std::vector<Bytes> values = valuesOf(ids_, 4 * kPageBytes);
      const double rows = ids_.empty() ? pageRows_ : pageRows_ * real(values.size()) / real(ids_.size());
      for (size_t at = 0; at < encodings.size(); ++at) {
        page_.resize(levels);
        encodeValues(encodings[at], values_.type, values, options_.writer.dialect, page_);
        Batch out;
        const Bytes encoded = Bytes(page_).subspan(levels);
        tallies[at].add(
            page_, rows,
            tallies[at].wantsTime() ? timeOfValues(encodings[at], values.size(), encoded, out, nullptr) : 0);
      }
    }
    flat_.clear();
    for (size_t at = 0; at < encodings.size(); ++at)
      tallies[at].addTo(flat_.emplace_back(encodings[at]), real(options_.rows));
  }

  /// Leaves each entry's index in `places_`.
  GroupDictionary buildDictionary(uint32_t first, uint32_t rows) {
    GroupDictionary dictionary;
    dictionary.countAfter.resize(rows);
    for (uint32_t done = 0; done < rows; ++done) {
      const uint32_t row = rowAt(first + done);
      for (uint32_t at = values_.firstEntry(row), end = values_.firstEntry(row + 1); at < end; ++at) {
        const uint32_t id = values_.ids[at];
        if (id == ColumnValues::kNull || places_[id] != ColumnValues::kNull) continue;
        places_[id] = static_cast<uint32_t>(dictionary.entries.size());
        dictionary.entries.push_back(id);
        dictionary.bytes += plainSize(id);
      }
      dictionary.countAfter[done] = static_cast<uint32_t>(dictionary.entries.size());
    }
    return dictionary;
  }

  unsigned bitsFor(double entries) const {
    return static_cast<unsigned>(
        std::bit_width(std::max<uint64_t>(rounded(entries) + options_.writer.spareEntries, 2) - 1));
  }

  /// Tries the sample's rows from `first` as a row group of `groupRows`, of which the file has `groups`.
  void tryGroup(uint32_t first, uint64_t groupRows, double groups, Outcome& whole, Outcome& limited,
                ColumnTrial& trial) {
    const auto rows = static_cast<uint32_t>(std::min<uint64_t>(groupRows, rowsTogether_));
    const GroupDictionary dictionary = buildDictionary(first, rows);
    const double growth = dictionary.growthTo(real(groupRows));
    const double entries = real(dictionary.entries.size()) * growth;
    const double bytes = dictionary.bytes * growth;
    const double share = groups * real(groupRows) / real(options_.rows);
    trial.dictionaryEntries = std::max(trial.dictionaryEntries, entries);
    trial.dictionaryBytes = std::max(trial.dictionaryBytes, bytes);

    Tally entryTally(options_);
    Encoded entryPage;
    Batch decoded;
    const bool times = options_.timesDecoding && !dictionary.entries.empty() && bytes <= kLargestDictionary;
    const double tried = std::clamp(share * real(options_.effort), 4 * kMinPageBytes, kPageBytes);
    const std::vector<Bytes> some = valuesOf(dictionary.entries, times ? kLargestDictionary + 1 : tried);
    encodeValues(Encoding::Plain, values_.type, some, options_.writer.dialect, entryPage);
    if (times) timeOfValues(Encoding::Plain, some.size(), entryPage, decoded, nullptr);
    const Bytes entryBytes = Bytes(entryPage).first(std::min(entryPage.size(), static_cast<size_t>(tried)));
    entryTally.add(entryBytes, std::max(real(entryBytes.size()), 1.0), 0);

    Tally indexTally(options_);
    const uint32_t pageRows = std::min(pageRows_, rows);
    const auto pages = static_cast<uint32_t>(std::clamp<uint64_t>(rounded(2 * share * pages_), 1, rows / pageRows));
    for (uint32_t page = 0; page < pages; ++page) {
      const uint32_t start = spread(page, pages, pageRows, rows);
      beginPage(first + start, pageRows);
      for (uint32_t& id : ids_) id = places_[id];
      const unsigned bits = bitsFor(options_.writer.knowsDictionaryFirst ? real(dictionary.entries.size())
                                                                         : dictionary.countAfter[start + pageRows - 1]);
      const size_t levels = page_.size();
      page_.push_back(static_cast<uint8_t>(bits));
      encodeHybrid(ids_, bits, options_.writer.dialect, page_);
      Batch out;
      const Bytes encoded = Bytes(page_).subspan(levels);
      indexTally.add(
          page_, pageRows,
          times && page == 0 ? timeOfValues(Encoding::RleDictionary, ids_.size(), encoded, out, &decoded) : 0);
    }
    for (const uint32_t id : dictionary.entries) places_[id] = ColumnValues::kNull;

    const double sampledBits = bitsFor(real(dictionary.entries.size()));
    const double allRows = groups * real(groupRows);
    entryTally.addTo(whole, groups * bytes, 1, true);
    indexTally.addTo(whole, allRows, bitsFor(entries) / sampledBits);

    const double kept = std::min(real(options_.dictionaryLimit) / std::max(bytes, 1.0), 1.0);
    const double inSample = kept * entries;
    const auto filled = std::ranges::lower_bound(dictionary.countAfter, static_cast<uint32_t>(inSample));
    const double before = kept == 1 || filled == dictionary.countAfter.end()
                              ? kept
                              : real(static_cast<uint64_t>(filled - dictionary.countAfter.begin())) / real(groupRows);
    entryTally.addTo(limited, groups * bytes * kept, 1, true);
    indexTally.addTo(limited, allRows * before, bitsFor(inSample) / sampledBits);
    limited.bytes.add(flat_[0].bytes, share * (1 - before));
    limited.decodeMilliseconds.add(flat_[0].decodeMilliseconds, share * (1 - before));

    const double atFirst = dictionary.countAfter[pageRows - 1];
    const double values = valuesPerRow_ * pageRows;
    trial.paysAtOnce &= atFirst * bytesPerValue_ + values * bitsFor(atFirst) / 8 < values * bytesPerValue_;
  }

  void tryDictionary(uint64_t groupRows, ColumnTrial& trial) {
    Outcome whole{Encoding::RleDictionary};
    Outcome limited{Encoding::RleDictionary, true};
    // A short last row group is tried by itself only where it holds much of the file.
    uint64_t rest = options_.rows % groupRows;
    if (rest < options_.rows / 20) rest = 0;
    const double full = real(options_.rows - rest) / real(groupRows);
    const auto length = static_cast<uint32_t>(std::min<uint64_t>(groupRows, rowsTogether_));
    const uint32_t count = std::min({rows_ / length, kMaxGroups, pages_ + 1});
    for (uint32_t at = 0; at < count; ++at)
      tryGroup(spread(at, count, length, rows_), groupRows, full / count, whole, limited, trial);
    if (rest > 0)
      tryGroup(rows_ - static_cast<uint32_t>(std::min<uint64_t>(rest, rowsTogether_)), rest, 1, whole, limited, trial);
    if (trial.dictionaryBytes <= kLargestDictionary) trial.outcomes.push_back(whole);
    if (trial.dictionaryBytes > real(options_.dictionaryLimit)) trial.outcomes.push_back(limited);
  }

  const ColumnValues& values_;
  const TrialOptions& options_;
  RowOrder order_;
  uint32_t rows_ = 0;
  /// The most that may stand for one row group.
  uint32_t rowsTogether_ = 0;
  double valuesPerRow_ = 0;
  double bytesPerValue_ = 0;
  uint32_t pageRows_ = 0;
  uint32_t pages_ = 1;
  /// The outcomes that do not depend on the size of row groups, for pages of `pageRows_`.
  std::vector<Outcome> flat_;
  std::vector<uint32_t> places_;
  std::vector<uint32_t> ids_;
  Encoded page_;
};

}  // namespace

const Outcome* ColumnTrial::find(Encoding encoding, bool fallsBack) const {
  const auto found = std::ranges::find_if(
      outcomes, [&](const Outcome& each) { return each.encoding == encoding && each.fallsBack == fallsBack; });
  return found == outcomes.end() ? nullptr : &*found;
}

const Outcome* ColumnTrial::nearest(Encoding encoding, bool fallsBack) const {
  for (const bool each : {fallsBack, !fallsBack}) {
    if (const Outcome* outcome = find(encoding, each)) return outcome;
  }
  return find(Encoding::Plain);
}

std::vector<ColumnTrial> tryColumn(const ColumnValues& values, const RowOrder& order,
                                   const std::vector<uint64_t>& groupRows, const TrialOptions& options) {
  if (values.rows == 0) return std::vector<ColumnTrial>(groupRows.size());
  Trier trier(values, order, options);
  std::vector<ColumnTrial> trials;
  const bool isWide = hasWideDeltas(values);
  for (const uint64_t rows : groupRows) trials.emplace_back(trier.run(rows)).hasWideDeltas = isWide;
  return trials;
}

}  // namespace underlay::trial
