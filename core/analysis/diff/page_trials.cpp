#include "analysis/diff/page_trials.hpp"

#include <cmath>

#include "codec/checksum.hpp"
#include "text/format.hpp"
#include "trial/column_trial.hpp"

namespace underlay::trial {
namespace {

// The bounds on each file's sample.
constexpr size_t kMaxColumnsCompared = 16;
constexpr uint64_t kMaxValuesCompared = 6'000'000;
constexpr uint64_t kMaxRowsCompared = 2'100'000;
constexpr uint64_t kMaxBytesCompared = 48'000'000;

constexpr uint64_t kNoDictionaryLimit = 1ULL << 40;

bool farApart(uint64_t a, uint64_t b) { return real(std::max(a, b)) > 1.3 * real(std::min(a, b)); }

uint64_t mixed(uint64_t hash, uint64_t next) { return (hash ^ next) * 0x9e3779b97f4a7c15 + 1; }

/// A column of one file, as it was sampled.
struct Side {
  const File& file;
  ColumnProfile column;
  const ColumnValues& values;
  const SeenPages& seen;
  const Windows& windows;

  uint64_t groupRows() const { return file.rowGroups()[column.fullestGroup].numRows; }
  bool isWhole() const { return values.rows == file.numRows(); }

  /// Of the values in their order, and in any order.
  std::pair<uint64_t, uint64_t> hashes() const {
    std::vector<uint64_t> byId;
    for (uint32_t id = 0; id < values.distinct.count(); ++id) byId.push_back(xxHash64(values.distinct[id]));
    std::pair<uint64_t, uint64_t> all;
    for (const uint32_t id : values.ids) {
      const uint64_t hash = id == ColumnValues::kNull ? 1 : byId[id];
      all = {mixed(all.first, hash), all.second + hash};
    }
    return all;
  }

  std::string encodingText(const char* name) const {
    const Encoding encoding = column.mainEncoding();
    if (!usesDictionary(encoding)) return format("{} uses {}", name, nameOf(encoding));
    if (column.fellBack == 0) return format("{} uses a dictionary", name);
    return format("in {} the dictionary fell back at {}", name, byteSize(seen.largestDictionary));
  }

  /// One that never fell back is taken to have the other file's limit, unless its dictionary is larger than that.
  uint64_t dictionaryLimit(const Side& other) const {
    const uint64_t own = seen.largestDictionary;
    if (column.fellBack > 0 && own > 0) return own;
    const uint64_t theirs = other.column.fellBack > 0 ? other.seen.largestDictionary : 0;
    return own < theirs && groupRows() < other.groupRows() ? theirs : kNoDictionaryLimit;
  }
};

/// Goes from A's settings to B's. A step with no words is taken too, but explains nothing.
class Steps {
 public:
  Steps(const Side& a, const Side& b) : a_(a), b_(b), values_(&a.values), groupRows_(a.groupRows()) {
    options_ = {.writer = modelOf(writerOf(a.file)),
                .compressions = {compressionOf(a.column.mainCodec(), zstdLevel(a, b))},
                .rows = a.file.numRows(),
                .effort = 1'000'000,
                .only = a.column.mainEncoding(),
                .dictionaryLimit = a.dictionaryLimit(b),
                .headerBytes = real(a.seen.headerBytes) / real(a.seen.count),
                .rowsApart = a.windows.rowsApart};
    options_.writer.pageRows = a.seen.longestRows;
  }

  Causes run() {
    const double difference = real(b_.column.stored) - real(a_.column.stored);
    const auto [orderOfA, valuesOfA] = a_.hashes();
    const auto [orderOfB, valuesOfB] = b_.hashes();
    const bool isSameCodec = a_.column.codecs == b_.column.codecs;
    if (a_.seen.hash == b_.seen.hash && orderOfA == orderOfB && hasSameHeaders() &&
        a_.column.values == b_.column.values && a_.column.chunks == b_.column.chunks &&
        a_.column.encrypted == b_.column.encrypted) {
      // The codecs were given the same bytes, so there is nothing to try.
      const double expanded = real(b_.column.uncompressed) - real(a_.column.uncompressed);
      if (isSameCodec && !a_.column.compressed()) return {};
      return {{isSameCodec ? levelsDiffer() : codecsDiffer(a_.column, b_.column), difference - expanded}};
    }
    size_ = size();
    scale_ = real(a_.column.stored) / size_;
    // A trial that does not come near to A's real size says nothing of B's.
    if (!(scale_ > 0.6 && scale_ < 1.6)) return {};
    changeCodec();
    changeLayout();
    changeWriter();
    changeHeaders();
    if (a_.values.type != b_.values.type || a_.column.node->valueWidth() != b_.column.node->valueWidth()) {
      changeValues(format("{} in A, {} in B", nameOf(a_.values.type), nameOf(b_.values.type)));
    } else if (orderOfA != orderOfB && a_.isWhole() && b_.isWhole() && valuesOfA == valuesOfB) {
      changeValues("the same values are in another order");
    } else if (orderOfA != orderOfB && samplesSameRows()) {
      changeValues("the values or their order differ");
    }
    if (a_.column.values != b_.column.values) {
      causes_.push_back({countsDiffer(a_.column.values, b_.column.values, "value"),
                         scale_ * size_ * (real(b_.file.numRows()) / real(a_.file.numRows()) - 1)});
    }
    return std::move(causes_);
  }

 private:
  static int zstdLevel(const Side& side, const Side& other) {
    return side.seen.zstdLevel().value_or(other.seen.zstdLevel().value_or(3));
  }

  std::string levelsDiffer() const {
    const std::optional<int> inA = a_.seen.zstdLevel();
    const std::optional<int> inB = b_.seen.zstdLevel();
    if (inA && inB && inA != inB) return format("ZSTD at level {} in A, {} in B", *inA, *inB);
    return format("the same pages, compressed by {} at another level or by another library",
                  codecNames(a_.column.codecs));
  }

  bool hasSameHeaders() const {
    return a_.seen.hasStatistics == b_.seen.hasStatistics && a_.seen.hasChecksums == b_.seen.hasChecksums &&
           a_.seen.isVersion2 == b_.seen.isVersion2;
  }

  /// Samples of other rows would differ even if the files' values did not.
  bool samplesSameRows() const {
    const bool areWhole = a_.isWhole() && b_.isWhole();
    return a_.file.numRows() == b_.file.numRows() && a_.values.rows == b_.values.rows &&
           (areWhole || (a_.groupRows() == b_.groupRows() && a_.windows.list == b_.windows.list &&
                         a_.values.column->maxRepetition == 0 && !farApart(a_.seen.longestRows, b_.seen.longestRows)));
  }

  double size() const {
    const ColumnTrial trial = tryColumn(*values_, {}, {groupRows_}, options_)[0];
    return trial.nearest(options_.only.value_or(Encoding::Plain), true)->bytes[options_.compressions[0]];
  }

  void step(std::string text) {
    const double before = std::exchange(size_, size());
    causes_.push_back({std::move(text), scale_ * (size_ - before)});
  }

  void changeCodec() {
    const Compression next = compressionOf(b_.column.mainCodec(), zstdLevel(b_, a_));
    if (std::exchange(options_.compressions[0], next) == next) return;
    step(a_.column.codecs == b_.column.codecs ? levelsDiffer() : codecsDiffer(a_.column, b_.column));
  }

  /// A change of encoding or of row groups moves the ends of pages too, so they go with it.
  void changeLayout() {
    const uint64_t limit = b_.dictionaryLimit(a_);
    const bool regroups = a_.column.chunks != b_.column.chunks && a_.groupRows() != b_.groupRows();
    const bool recodes = options_.only != b_.column.mainEncoding();
    const bool limits = usesDictionary(b_.column.mainEncoding()) && farApart(options_.dictionaryLimit, limit);
    const std::string groups = countsDiffer(a_.column.chunks, b_.column.chunks, "row group");
    const WriterName writer = writerOf(a_.file);
    const bool isSameWriter = writer == writerOf(b_.file);
    if (recodes || limits) {
      options_.only = b_.column.mainEncoding();
      options_.dictionaryLimit = limit;
      if (!regroups && isSameWriter) options_.writer.pageRows = b_.seen.longestRows;
      const std::string text = a_.encodingText("A") + ", but " + b_.encodingText("B");
      // DuckDB and Polars keep a dictionary or not by the size of the row group.
      if (regroups && isSameWriter && (writer == WriterName::DuckDb || writer == WriterName::Polars)) {
        groupRows_ = b_.groupRows();
        options_.writer.pageRows = b_.seen.longestRows;
        return step(format("{}, and with them {}", groups, text));
      }
      step(text);
    }
    if (regroups) {
      groupRows_ = b_.groupRows();
      if (isSameWriter) options_.writer.pageRows = b_.seen.longestRows;
      step(groups);
    }
    if (!farApart(options_.writer.pageRows, b_.seen.longestRows)) return;
    options_.writer.pageRows = b_.seen.longestRows;
    step(format("pages of up to {} in A, {} in B", plural(a_.seen.longestRows, "row"), grouped(b_.seen.longestRows)));
  }

  void changeWriter() {
    const WriterModel next = modelOf(writerOf(b_.file));
    if (next.name == options_.writer.name) return;
    if (usesDictionary(b_.column.mainEncoding())) {
      options_.writer.spareEntries = next.spareEntries;
      options_.writer.knowsDictionaryFirst = next.knowsDictionaryFirst;
      const bool isSeen = a_.seen.indexBits > 0 && a_.seen.indexBits != b_.seen.indexBits;
      step(isSeen ? format("dictionary indices take {} in A, {} in B", plural(a_.seen.indexBits, "bit"),
                           unsigned{b_.seen.indexBits})
                  : "");
    }
    options_.writer.dialect = next.dialect;
    step("the writers divide the same encoding into runs or blocks differently");
  }

  void changeHeaders() {
    if (hasSameHeaders()) return;
    options_.headerBytes = real(b_.seen.headerBytes) / real(b_.seen.count);
    if (a_.seen.hasStatistics != b_.seen.hasStatistics)
      return step(onlyIn(a_.seen.hasStatistics, "statistics in its page headers"));
    if (a_.seen.hasChecksums != b_.seen.hasChecksums) return step(onlyIn(a_.seen.hasChecksums, "page checksums"));
    step(onlyIn(a_.seen.isVersion2, "version 2 page headers"));
  }

  void changeValues(std::string text) {
    values_ = &b_.values;
    step(std::move(text));
  }

  const Side& a_;
  const Side& b_;
  const ColumnValues* values_;
  uint64_t groupRows_;
  TrialOptions options_;
  double size_ = 0;
  double scale_ = 1;
  Causes causes_;
};

}  // namespace

void SeenPages::add(const Chunk& chunk, const Page& page, const DecodedPage& decoded) {
  ++count;
  headerBytes += page.bodyStart - page.span.start;
  longestRows = std::max({longestRows, decoded.rowsBegun(), 1U});
  hasStatistics |= page.header.statistics.size() > 1;
  hasChecksums |= page.header.crc.has_value();
  isVersion2 |= page.header.type == PageType::DataV2;
  const Bytes expanded = decoded.compressed.empty() ? decoded.body.bytes : decoded.decompressed;
  const Bytes values = expanded.last(std::min<size_t>(expanded.size(), decoded.valueBytes));
  hash = mixed(hash, xxHash64(values));
  if (usesDictionary(page.header.encoding) && decoded.dictionary && !values.empty()) {
    indexBits = std::max(indexBits, values[0]);
    largestDictionary = std::max(largestDictionary, decoded.dictionary->valueBytes);
  }
  constexpr uint64_t kEnough = 200'000;
  if (chunk.codec != Codec::Zstd || decoded.compressed.empty() || recompressed >= kEnough) return;
  const uint64_t stored = decoded.compressed.size();
  const auto miss = [&](Compression compression) {
    Buffer buffer;
    return rounded(std::abs(real(compress(compression, expanded, buffer).size()) - real(stored)));
  };
  missAtLevel1 += miss(Compression::Zstd1);
  missAtLevel3 += miss(Compression::Zstd3);
  recompressed += stored;
}

std::optional<int> SeenPages::zstdLevel() const {
  // Releases of Zstandard differ by a few bytes at the same level.
  const uint64_t tolerated = recompressed / 1000;
  if ((missAtLevel1 <= tolerated) == (missAtLevel3 <= tolerated)) return std::nullopt;
  return missAtLevel1 <= tolerated ? 1 : 3;
}

PageTrials::PageTrials(const Profile& a, const Profile& b, std::vector<SizeChange>& changes) : a_{a}, b_{b} {
  constexpr double kSmallestWorthTrying = 100;
  for (SizeChange& change : changes) {
    if (!change.index || !change.indexInB || queue_.size() == kMaxColumnsCompared) continue;
    const double inPages =
        real(b.totals->columns()[*change.indexInB].stored) - real(a.totals->columns()[*change.index].stored);
    if (std::abs(inPages) >= kSmallestWorthTrying) queue_.push_back(&change);
  }
  // The same number of rows from both files, so that files of one layout give the same rows.
  double rows = real(kMaxRowsCompared);
  for (const Sample* sample : {&a_, &b_}) {
    ColumnTotals sum;
    for (const SizeChange* change : queue_) {
      const auto& column =
          sample->profile.totals->columns()[(sample == &a_ ? change->index : change->indexInB).value_or(0)];
      sum.values += column.values;
      sum.uncompressed += column.uncompressed;
    }
    const double share =
        std::min(real(kMaxValuesCompared) / real(sum.values + 1), real(kMaxBytesCompared) / real(sum.uncompressed + 1));
    rows = std::min(rows, share * real(sample->profile.file->numRows()));
  }
  if (rows < 1) queue_.clear();
  if (queue_.empty()) return;
  for (Sample* sample : {&a_, &b_}) {
    const File& file = *sample->profile.file;
    sample->windows = chooseWindows(file, allRowGroups(file), static_cast<uint32_t>(rows));
    sample->budget = 2 * kMaxBytesCompared;
  }
}

const ColumnValues& PageTrials::load(Work& work, Sample& sample, uint32_t column) const {
  if (!sample.loader) {
    sample.seen = {};
    sample.loader.emplace(*sample.profile.file, sample.windows, column, sample.budget).onPage =
        [&seen = sample.seen](const Chunk& chunk, const Page& page, const DecodedPage& decoded) {
          seen.add(chunk, page, decoded);
        };
  }
  return sample.loader->complete(work, sample.budget);
}

void PageTrials::complete(Work& work) {
  while (next_ < queue_.size()) {
    SizeChange& change = *queue_[next_];
    const auto sideOf = [&](Sample& sample, uint32_t column) {
      return Side{*sample.profile.file, sample.profile.column(column), load(work, sample, column), sample.seen,
                  sample.windows};
    };
    const Side a = sideOf(a_, change.index.value_or(0));
    const Side b = sideOf(b_, change.indexInB.value_or(0));
    if (a.values.rows > 0 && b.values.rows > 0 && a.seen.count > 0 && b.seen.count > 0)
      change.explainBy(Steps(a, b).run(), a.column, b.column);
    a_.loader.reset();
    b_.loader.reset();
    work.spend(kMaxBytesCompared);
    work.checkpoint("Trying each setting", ++next_, queue_.size());
  }
}

}  // namespace underlay::trial
