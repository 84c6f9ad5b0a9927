#pragma once

#include "format/row_count.hpp"

namespace underlay {

/// Whether reading these bytes takes no request to a remote file.
inline bool isCheapToRead(Work& work, const Source& source, Span span) {
  return !source.remote || work.missingFrom(source, span).empty();
}

/// Finds any page of a chunk. It jumps by the OffsetIndex until a page contradicts that; without one it walks once and
/// keeps restart points. Its methods throw Missing or Pause, never a Fault.
class PageDirectory {
 public:
  /// `file` and `chunk` must outlive it.
  PageDirectory(const File& file, const Chunk& chunk, ReadAhead readAhead);

  /// Among pages of every kind.
  std::optional<Page> atPosition(Work& work, uint32_t position);
  /// Among data pages.
  std::optional<Page> atOrdinal(Work& work, uint32_t ordinal);
  std::optional<Page> atOffset(Work& work, uint64_t offset);
  /// The page in which a row of the row group begins, or the first page of the gap that holds the row.
  std::optional<Page> atRow(Work& work, uint64_t row, const RowCounter& countRows);
  /// As atPosition, but it counts rows on the way, so that the page's first row is known.
  std::optional<Page> atPositionWithRows(Work& work, uint32_t position, const RowCounter& countRows);
  /// The rows that begin in a page, if its header or the OffsetIndex says.
  std::optional<uint64_t> rowsIn(Work& work, const Page& page);

  /// Tests the rows that the OffsetIndex gives a data page against the pages before it, as far as that is cheap.
  void verifyIndexBefore(Work& work, uint32_t ordinal, const RowCounter& countRows);
  /// Call it when a page cannot be decoded: its header's count may be false, which would shift every later row.
  void recountRows(Work& work, const RowCounter& countRows);
  /// From now on pages are found by walking. `why` is a message for people, or empty.
  void ignoreIndex(std::string why);
  bool usesIndex() const { return jumps_; }
  /// Empty unless the chunk has an OffsetIndex that turned out to be unreliable.
  const std::string& whyIndexIsIgnored() const [[clang::lifetimebound]] { return whyIndexIsIgnored_; }
  /// The rows that damage keeps from being placed, once it has been met; else null.
  const RowCount::Gap* gap() const [[clang::lifetimebound]] { return jumps_ ? nullptr : rowCount_.gap(); }
  /// Set once it is known that rows which were found may have the wrong numbers.
  const std::optional<Fault>& placementFault() const [[clang::lifetimebound]] { return placementFault_; }

  /// Pages known so far.
  uint32_t count() const;
  bool complete() const { return jumps_ || finished_; }
  PageWalker& walker() [[clang::lifetimebound]] { return walker_; }

 private:
  enum class Key : uint8_t { Position, Ordinal, Offset, Row };

  void prepare(Work& work);
  void restart();
  WalkState nearest(Work& work, Key key, uint64_t target, bool needsRows);
  std::optional<Page> seek(Work& work, Key key, uint64_t target, const RowCounter* countRows);
  bool jump(Work& work, Page& page, const RowCounter* countRows);
  std::optional<Page> walk(Work& work, Key key, uint64_t target, const RowCounter* countRows);
  /// False if the page contradicts the index, which is then ignored.
  bool acceptListed(Work& work, const Page& page, const RowCounter* countRows);
  bool verifyListed(Work& work, uint32_t ordinal, const RowCounter& countRows);
  /// Whether the rows have been counted since the last call, so that earlier walks are void.
  bool adoptRowCount();
  void extendFrontier(Work& work, Key key, uint64_t target);
  uint64_t keyOf(const WalkState& state, Key key) const;

  const File& file_;
  const Chunk& chunk_;
  PageWalker walker_;
  bool prepared_ = false;
  /// Whether the index is in use; the pages before those that it lists are `unlisted_`.
  bool jumps_ = false;
  uint32_t unlisted_ = 0;
  uint32_t listed_ = 0;
  /// The first rows of the data pages up to this one follow from pages that have been read.
  uint32_t verified_ = 0;
  bool histogramsCompared_ = false;
  bool endsVerified_ = false;
  bool jumpedUnverified_ = false;
  std::string whyIndexIsIgnored_;
  RowCount rowCount_;
  bool rowCountAdopted_ = false;
  std::optional<Fault> placementFault_;
  bool countsRows_ = false;
  bool finished_ = false;
  std::vector<WalkState> restartPoints_;
  WalkState frontier_;
  /// Makes stepping from one page to the next cheap.
  WalkState latest_;
};

}  // namespace underlay
