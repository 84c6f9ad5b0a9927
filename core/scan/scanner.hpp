#pragma once

#include "format/row_count.hpp"
#include "prune/pruning_state.hpp"
#include "scan/checksum.hpp"
#include "scan/row_matcher.hpp"
#include "simulate/plan.hpp"

namespace underlay {

/// Decodes the chunks and pages of one data round, in the file's order and from a plan's bytes alone.
/// Damage becomes one of the job's faults, and the rows that it hides do not match.
class Scanner {
 public:
  /// Called for each row group once all of the condition's columns in it have been decoded.
  using OnMatches = std::function<void(uint32_t rowGroup, const RowMatcher&)>;

  /// `pruning` must outlive it. `checksums`, if given, has one for each column of the schema.
  Scanner(PruningState& pruning, RequestedRanges requested, OnMatches onMatches,
          std::vector<ColumnChecksum>* checksums = nullptr);

  /// Throws Missing or Pause, and carries on where it stopped.
  void run(Work& work, ReadPlan& plan);
  /// A message, if `run` stopped early because a page contradicts the page index. What it found is then void.
  const std::string& contradiction() const [[clang::lifetimebound]] { return contradiction_; }

 private:
  struct OpenChunk {
    OpenChunk(const File& file, ChunkId id)
        : chunk(file.chunk(id)), walker(file, chunk), decoder(file, chunk, walker), rowCount(file, chunk) {}

    Chunk chunk;
    PageWalker walker;
    PageDecoder decoder;
    RowCount rowCount;
    bool metDamage = false;
    /// Null unless the condition uses this column.
    RowMatcher* matcher = nullptr;
  };
  struct OpenGroup {
    size_t rangesLeft = 0;
    std::optional<RowMatcher> matcher;
  };

  void open(ChunkId id);
  void walkChunk(Work& work);
  void readListedPage(Work& work, const RequestedRange& range);
  void recountRows(Work& work);
  /// False if the page is damaged, which is then one of the job's faults.
  bool decode(Work& work);
  void consume();
  void finish(const RequestedRange& range);

  PruningState& pruning_;
  RequestedRanges requested_;
  OnMatches onMatches_;
  std::vector<ColumnChecksum>* checksums_;
  std::map<uint32_t, OpenGroup> groups_;
  size_t next_ = 0;
  uint64_t bytesDone_ = 0;
  uint64_t bytesInAll_ = 0;
  std::optional<OpenChunk> open_;
  Page page_;
  DecodedPage decoded_;
  std::string contradiction_;
};

}  // namespace underlay
