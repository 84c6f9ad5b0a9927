#pragma once

#include "analysis/check/geometry_check.hpp"
#include "analysis/check/index_check.hpp"
#include "analysis/check/level_scan.hpp"
#include "analysis/check/sort_scan.hpp"
#include "format/chunk_extent.hpp"

namespace underlay::check {

/// What the walk through a chunk learnt.
struct ChunkOutcome {
  ChunkExtent extent;
  /// Whether every page was decoded.
  bool decoded = false;
  /// See LevelScan.
  std::array<uint64_t, 2> shapes{};
};

/// Decodes and checks one chunk, a page at a time.
class ChunkCheck {
 public:
  /// The chunk must have no fault. `decoded` lends its buffers; `sort` is null unless the chunk is a sort key to check.
  ChunkCheck(const File& file, Chunk chunk, Findings& findings, DecodedPage& decoded, SortScan* sort);
  ChunkCheck(const ChunkCheck&) = delete;
  ChunkCheck& operator=(const ChunkCheck&) = delete;

  /// False when there is no more to do.
  bool step(Work& work);
  uint64_t bytesDone() const { return walker_.state.offset - chunk_.span.start; }
  ChunkOutcome outcome() const { return {extent_, computed_.total.whole, levels_.shapes}; }

 private:
  /// Decodes the page if it can be, and gives the fault that is its own.
  std::optional<Fault> read(Work& work, const Page& page, bool& isDecoded);
  Span rowsOf(const Page& page) const;
  void checkHeader(const Page& page);
  void checkLevels(const Page& page, const ComputedStatistics& truth);
  void checkText(const Page& page, const DecodedPage& decoded);
  void checkRange(const ComputedStatistics& truth);
  void checkTotals();
  void losePlace();
  void report(Code code, const Page& page, Problem problem, std::string_view below = "",
              const KnownBug* cause = nullptr);
  void reportField(Code code, std::string_view field, Problem problem);

  const File& file_;
  const Chunk chunk_;
  const SchemaNode& column_;
  Order order_;
  Findings& findings_;
  DecodedPage& decoded_;
  SortScan* sort_;
  PageWalker walker_;
  PageDecoder decoder_;
  StatisticsCheck statisticsCheck_;
  SizeCheck sizes_;
  IndexCheck indexes_;
  std::optional<GeometryCheck> geometry_;
  LevelScan levels_;
  UsedEntries used_;
  RunningStatistics computed_;
  ChunkExtent extent_;
  bool headersSound_ = true;
  bool dictionaryLost_ = false;
};

}  // namespace underlay::check
