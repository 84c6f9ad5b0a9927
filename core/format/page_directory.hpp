#pragma once

#include <functional>

#include "format/page_walker.hpp"

namespace underlay {

/// Finds any page of a chunk. It jumps by the OffsetIndex; without one it walks once and keeps restart points.
class PageDirectory {
 public:
  /// Gives the rows that begin in a page whose header does not say; nothing if they cannot be counted.
  using RowCounter = std::function<std::optional<uint64_t>(const Page&)>;

  /// `file` and `chunk` must outlive it.
  PageDirectory(const File& file, const Chunk& chunk, ReadAhead readAhead);

  /// Among pages of every kind.
  std::optional<Page> atPosition(uint32_t position);
  /// Among data pages.
  std::optional<Page> atOrdinal(uint32_t ordinal);
  std::optional<Page> atOffset(uint64_t offset);
  /// The page in which a row of the row group begins, or the unreadable page beyond which rows cannot be placed.
  std::optional<Page> atRow(uint64_t row, const RowCounter& countRows);
  /// As atPosition, but it counts rows on the way, so that the page's first row is known.
  std::optional<Page> atPositionWithRows(uint32_t position, const RowCounter& countRows);
  /// The rows that begin in a page, if its header or the OffsetIndex says.
  std::optional<uint64_t> rowsIn(const Page& page);

  /// Pages known so far.
  uint32_t count() const;
  bool complete() const { return jumps_ || finished_; }
  PageWalker& walker() [[clang::lifetimebound]] { return walker_; }

 private:
  enum class Key : uint8_t { Position, Ordinal, Offset, Row };

  void prepare();
  void restart();
  WalkState nearest(Key key, uint64_t target);
  std::optional<Page> seek(Key key, uint64_t target, const RowCounter* countRows);
  bool agreesWithIndex(const Page& page);
  void extendFrontier(Key key, uint64_t target);
  static uint64_t keyOf(const WalkState& state, Key key);

  const File& file_;
  const Chunk& chunk_;
  PageWalker walker_;
  bool prepared_ = false;
  /// Whether the index is in use; the pages before those that it lists are `unlisted_`.
  bool jumps_ = false;
  uint32_t unlisted_ = 0;
  uint32_t listed_ = 0;
  bool countsRows_ = false;
  bool finished_ = false;
  std::vector<WalkState> restartPoints_;
  WalkState frontier_;
  /// Makes stepping from one page to the next cheap.
  WalkState latest_;
};

}  // namespace underlay
