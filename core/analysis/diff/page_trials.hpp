#pragma once

#include "analysis/diff/compare.hpp"
#include "trial/column_loader.hpp"

// In `trial`, so that tools/split-module.ts leaves it out of the first load.
namespace underlay::trial {

/// What the sampled pages of a column show of the settings that they were written with.
struct SeenPages {
  uint64_t count = 0;
  uint64_t headerBytes = 0;
  uint32_t longestRows = 0;
  uint32_t largestDictionary = 0;
  uint8_t indexBits = 0;
  bool hasStatistics = false;
  bool hasChecksums = false;
  bool isVersion2 = false;
  /// Of their values as encoded, before compression.
  uint64_t hash = 0;
  /// For the first Zstandard pages: by how many bytes levels 1 and 3 miss the size that is stored.
  uint64_t missAtLevel1 = 0;
  uint64_t missAtLevel3 = 0;
  uint64_t recompressed = 0;

  void add(const Chunk& chunk, const Page& page, const DecodedPage& decoded);
  /// The level that gives the stored sizes, if exactly one does.
  std::optional<int> zstdLevel() const;
};

/// Finds out why the pages of the columns that differ most do so. It encodes a sample of A's values as A stores them,
/// changes one setting at a time to B's, and takes each change in size for that setting's part.
class PageTrials {
 public:
  /// The arguments must outlive it.
  PageTrials(const Profile& a, const Profile& b, std::vector<SizeChange>& changes);

  /// Resumes after a Missing or a Pause.
  void complete(Work& work);

 private:
  struct Sample {
    const Profile& profile;
    Windows windows = {};
    uint64_t budget = 0;
    std::optional<ColumnLoader> loader = {};
    SeenPages seen = {};
  };

  const ColumnValues& load(Work& work, Sample& sample, uint32_t column) const;

  Sample a_;
  Sample b_;
  std::vector<SizeChange*> queue_;
  size_t next_ = 0;
};

}  // namespace underlay::trial
