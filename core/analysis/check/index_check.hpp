#pragma once

#include "analysis/check/size_check.hpp"
#include "analysis/check/statistics_check.hpp"
#include "analysis/check/value_scans.hpp"

namespace underlay::check {

/// Compares a chunk's OffsetIndex, ColumnIndex and Bloom filter with its pages.
class IndexCheck {
 public:
  IndexCheck(const File& file, const Chunk& chunk, Findings& findings, SizeCheck& sizes)
      : file_(file), chunk_(chunk), findings_(findings), sizes_(sizes), statisticsCheck_(file, chunk, findings) {}

  /// Call it until it returns: it may throw Missing.
  void load(Work& work);
  /// `headersAreSound` is false after a damaged header, which may hide pages and so shift the ordinals.
  void checkPage(const Page& page, const DecodedPage& decoded, const ComputedStatistics& truth, UsedEntries& used,
                 bool headersAreSound);
  /// After a walk that met no damaged header.
  void checkCount(uint32_t dataPages);

 private:
  void loadOffsets(Work& work);
  void loadColumns(Work& work);
  void loadBloom(Work& work);
  /// Whether the page's ordinal is its place in the indexes.
  bool checkLocation(const Page& page, const DecodedPage& decoded, bool headersAreSound);
  void checkBloom(const Page& page, const DecodedPage& decoded, const Batch& values);

  const File& file_;
  const Chunk& chunk_;
  Findings& findings_;
  SizeCheck& sizes_;
  StatisticsCheck statisticsCheck_;
  int loaded_ = 0;
  std::optional<OffsetIndex> offsets_;
  /// One wrong entry often shifts all that follow, so only the first is reported.
  bool offsetsAreFalse_ = false;
  std::optional<ColumnIndex> columns_;
  CachedBytes bitset_;
  bool zeroChecked_ = false;
};

}  // namespace underlay::check
