#pragma once

#include "prune/bloom_fill.hpp"
#include "prune/pruning_state.hpp"

namespace underlay {

/// What became of one row group or page, and why.
struct PruningOutcome {
  /// Those that the verdict went by.
  Bounds bounds;
  uint64_t rows = 0;
  /// Of a page, all or none.
  uint64_t keptRows = 0;
  /// The mechanism that ruled it out, as `--prune` names it; or empty.
  std::string_view by = {};
  std::string why = {};
  /// The path of the metadata that decided.
  std::string node = {};
};

struct PruningOutcomes {
  std::vector<PruningOutcome> items;
  /// Why there are none.
  std::string whyUnreliable;
  /// They keep the bytes of the bounds alive.
  std::vector<std::shared_ptr<const void>> owners;
};

/// One hash looked up in one chunk's Bloom filter.
struct BloomLookup {
  /// Why there is no answer; the rest is then unset.
  std::string whyUnreliable;
  uint64_t blockCount = 0;
  uint64_t block = 0;
  /// The bytes that a reader needs for the answer.
  Span span = {};
  /// For each word of the block, the bit that is probed and whether it is set.
  std::array<std::pair<uint32_t, bool>, kBloomBlockWords> bits = {};
  bool mayBePresent = false;
  /// The bytes that `fill` was measured on.
  uint64_t sampledBytes = 0;
  BloomFill fill = {};
};

/// What each mechanism made of one predicate of a condition. Its methods throw Missing or Pause.
class PruningExplanation {
 public:
  PruningExplanation(Work& work, PruningState& state, size_t predicate, Pruning prune);

  const Predicate& predicate() const [[clang::lifetimebound]] { return predicate_; }
  const std::vector<BloomKey>& keys() const [[clang::lifetimebound]] { return state_.keys(index_); }
  size_t rowGroupCount() const { return state_.groups().size(); }

  PruningOutcomes rowGroups() const;
  PruningOutcomes pages(Work& work, uint32_t rowGroup) const;
  BloomLookup lookUp(Work& work, uint32_t rowGroup, uint64_t hash) const;

 private:
  PruningOutcome outcomeOf(const Chunk& chunk) const;

  PruningState& state_;
  const File& file_;
  size_t index_;
  const Predicate& predicate_;
  Pruning prune_;
};

}  // namespace underlay
