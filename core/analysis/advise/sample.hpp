#pragma once

#include "analysis/advise/value_traits.hpp"
#include "analysis/sizes/footer_totals.hpp"
#include "filter/condition.hpp"

namespace underlay::advise {

/// A sample of a column's fullest chunk. A member is 0 where that part was unreadable, or over the budget.
struct ColumnSample {
  struct Dictionary {
    uint64_t entries = 0;
    uint64_t stored = 0;
    uint64_t uncompressed = 0;
    /// In a chunk that fell back from its dictionary: the data pages before the fallback, if the walk got past them.
    uint64_t pages = 0;
    uint64_t slots = 0;
    uint64_t indexBytes = 0;
  };
  struct Filter {
    uint64_t bytes = 0;
    /// Of the blocks read: their bits, those that are set, and the chance that one admits an absent value.
    uint64_t bits = 0;
    uint64_t bitsSet = 0;
    double falsePositives = 0;
  };

  ChunkId chunk;
  PhysicalType type = PhysicalType::Boolean;
  uint64_t chunkSlots = 0;
  uint64_t chunkStored = 0;
  Dictionary dictionary;

  /// The first data page, or the first after the dictionary fallback.
  std::string pagePath;
  Encoding encoding = Encoding::Plain;
  uint64_t headerBytes = 0;
  uint64_t headerStatistics = 0;
  uint64_t pageSlots = 0;
  uint64_t pageUncompressed = 0;
  uint64_t levelBytes = 0;
  /// The share of the page's entries that are not null; negative when it was not decoded.
  double presentShare = -1;
  ValueTraits values;
  /// The share of its entries that the condition cannot rule out by this column alone.
  double passingShare = 1;

  Filter filter;
};

/// Samples the largest columns: a few page headers, one page, and the start of a Bloom filter each, within a budget.
class Sampler {
 public:
  /// The condition's columns come first, whatever their size; it may be null. `totals` is complete.
  Sampler(const File& file, const FooterTotals& totals, const Condition* condition);

  /// Resumes after a Missing or a Pause. Damage only shortens a sample: reporting it is left to `check`.
  const std::vector<ColumnSample>& complete(Work& work) [[clang::lifetimebound]];
  /// The columns that take a fiftieth of the file or more, but whose values were not seen.
  std::vector<uint32_t> unseen() const;

 private:
  enum class Stage : uint8_t { Headers, Values, Filter, Done };
  struct Probe {
    Chunk chunk;
    Stage stage = Stage::Headers;
    WalkState next;
    /// Kept while one header is awaited, so that a search after damage is not begun again.
    std::optional<PageWalker> walker;
    Page page;
    bool paid = false;
  };

  void advance(Work& work, Probe& probe, ColumnSample& sample);
  void readHeaders(Work& work, Probe& probe, ColumnSample& sample) const;
  void readValues(Work& work, Probe& probe, ColumnSample& sample);
  void readFilter(Work& work, const Chunk& chunk, ColumnSample::Filter& out) const;

  const File& file_;
  const FooterTotals& totals_;
  const Condition* condition_;
  uint64_t budget_;
  std::vector<Probe> probes_;
  std::vector<ColumnSample> samples_;
};

}  // namespace underlay::advise
