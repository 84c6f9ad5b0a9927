#pragma once

#include "analysis/check/computed_statistics.hpp"
#include "analysis/check/findings.hpp"
#include "format/page_walker.hpp"
#include "format/statistics.hpp"

namespace underlay::check {

/// Compares a chunk's stated statistics and ColumnIndex with the statistics computed from its pages.
class StatisticsCheck {
 public:
  StatisticsCheck(const File& file, const Chunk& chunk, Findings& findings)
      : file_(file), chunk_(chunk), column_(*chunk.column), order_(orderOf(column_)), findings_(findings) {}

  void ofChunk(const ComputedStatistics& computed);
  void ofHeader(const Page& page, const ComputedStatistics& computed);
  /// The index's lists must be of one length.
  void ofIndexEntry(const ColumnIndex& index, const Page& page, const ComputedStatistics& computed);
  void ofBoundaryOrder(const ColumnIndex& index);

 private:
  enum class Site : uint8_t { Footer, Header, Index };

  void check(const Statistics& stated, const ComputedStatistics& computed);
  void checkCounts(const Statistics& stated, const ComputedStatistics& computed);
  void reportNulls(uint64_t stated, const ComputedStatistics& computed, Problem problem);
  void checkBounds(const Statistics& stated, const ComputedStatistics& computed, bool deprecated);
  /// Whether the bound can be compared; reports it if not.
  bool isUsable(Bytes bound, const ComputedStatistics& computed, std::string_view field, bool deprecated);
  /// Why readers that know the format's history ignore these bounds; empty when they go by them.
  std::string_view whyUnreliable(bool deprecated) const;
  /// Whether unreliable bounds are so because they were, or may have been, found by signed comparison.
  bool isComparedAsSigned(bool deprecated) const;
  /// The writer's known bug, if these values are of the kind that sets it off. Otherwise the cause may be damage.
  const KnownBug* causeOfFalseBounds(const ComputedStatistics& computed) const [[clang::lifetimebound]];
  /// Whether too high a null count looks like nulls that were counted more than once.
  bool countsNullsRepeatedly(uint64_t stated, const ComputedStatistics& computed) const;
  /// Whether too high a count is the whole chunk's on each of its pages, or the sum of those in the footer.
  bool repeatsChunkNullCount(uint64_t stated, const ComputedStatistics& computed) const;
  /// `isFalseIfSigned` says that signed comparison cannot have produced the bound either.
  void reportBound(Code code, Problem problem, std::string_view field, bool deprecated, const KnownBug* cause = nullptr,
                   bool isFalseIfSigned = false);
  /// `problem` follows "the footer says" or the like, and `field` is named as in Statistics.
  void report(Code code, Problem problem, std::string_view field, const KnownBug* cause = nullptr);

  const File& file_;
  const Chunk& chunk_;
  const SchemaNode& column_;
  Order order_;
  Findings& findings_;
  Site site_ = Site::Footer;
  const Page* page_ = nullptr;
  uint64_t dataPages_ = 0;
};

}  // namespace underlay::check
