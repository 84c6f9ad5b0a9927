#pragma once

#include "analysis/sizes/footer_totals.hpp"
#include "format/page_walker.hpp"

namespace underlay::advise {

/// A sample of a column's fullest chunk. A member is 0 where that part was unreadable.
struct ColumnSample {
  struct Filter {
    uint64_t bytes = 0;
    /// Of the blocks read: their bits, those that are set, and the chance that one admits an absent value.
    uint64_t bits = 0;
    uint64_t bitsSet = 0;
    double falsePositives = 0;
  };

  ChunkId chunk;
  uint64_t chunkSlots = 0;
  uint64_t dictionaryEntries = 0;

  /// The first data page, or the first after the dictionary fallback.
  std::string pagePath;
  Encoding encoding = Encoding::Plain;
  uint64_t headerBytes = 0;
  uint64_t headerStatistics = 0;
  uint64_t pageSlots = 0;
  uint64_t pageUncompressed = 0;
  bool isVersion2 = false;
  bool hasChecksum = false;

  Filter filter;
};

/// Samples the largest columns: a few page headers and the start of a Bloom filter each.
class Sampler {
 public:
  /// `totals` is complete.
  Sampler(const File& file, const FooterTotals& totals);

  /// Resumes after a Missing or a Pause. Damage only shortens a sample: reporting it is left to `check`.
  const std::vector<ColumnSample>& complete(Work& work) [[clang::lifetimebound]];

 private:
  enum class Stage : uint8_t { Headers, Filter, Done };
  struct Probe {
    Chunk chunk;
    Stage stage = Stage::Headers;
    WalkState next;
    /// Kept while one header is awaited, so that a search after damage is not begun again.
    std::optional<PageWalker> walker;
  };

  void advance(Work& work, Probe& probe, ColumnSample& sample);
  void readHeaders(Work& work, Probe& probe, ColumnSample& sample) const;
  void readFilter(Work& work, const Chunk& chunk, ColumnSample::Filter& out) const;

  const File& file_;
  std::vector<Probe> probes_;
  std::vector<ColumnSample> samples_;
};

}  // namespace underlay::advise
