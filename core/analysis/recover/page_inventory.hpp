#pragma once

#include "analysis/recover/probe.hpp"

namespace underlay::recover {

struct FoundPage {
  Span span;
  /// Without its statistics.
  PageHeader header;
  /// The size of the bounds in its statistics, if it has two of one size.
  std::optional<uint32_t> boundSize;
  /// Their first bytes, which are all of a number's.
  std::array<uint8_t, 8> min{};
  std::array<uint8_t, 8> max{};
  /// The latest dictionary page at or before it.
  std::optional<uint32_t> dictionary;
  /// Something that is no page follows it, so its chunk ends.
  bool endsChunk = false;
  /// It decodes as no column. It still takes up its place, so that the row groups after it can be assigned.
  bool isDamaged = false;
  /// The hash of path_in_schema in a copy of the chunk's metadata that follows it.
  std::optional<uint64_t> pathHash;

  bool isDictionary() const { return header.type == PageType::Dictionary; }
};

/// Walks through pages and what writers put between them. It stops at the first bytes that it cannot explain: a page
/// may be lost there, and all later ones would then be given to the wrong columns.
class PageInventory {
 public:
  /// `codec` is that of all columns, if they have the same.
  PageInventory(Probe& probe, Span span, Codec codec)
      : probe_(probe), span_(span), codec_(codec), offset_(span.start) {}

  /// Call it until it returns: it may throw Missing or Pause.
  void run(Work& work);
  /// Gives up a page that is damaged or suspect, and all after it.
  void stopAt(uint32_t page, std::string why);

  std::vector<FoundPage> pages;
  /// Why the walk ended, as a clause.
  std::string ending;
  /// Why the last page may hold other bytes than were written, even if it decodes; empty if there is no such sign.
  std::string suspicion;
  /// What follows the last page shows that it ends a row group, or at least a chunk.
  bool endsRowGroup = false;
  bool endsChunk = false;
  /// Not one byte of a further page follows.
  bool endsExactly = false;
  /// The writer puts a copy of each chunk's metadata after it.
  bool marksChunks = false;
  /// What the cut has left of the footer.
  CachedBytes footerRemnant;

 private:
  void step(Work& work);
  void addPage(Work& work, const Structure& page);
  void stop(const Structure& found);

  Probe& probe_;
  Span span_;
  Codec codec_;
  uint64_t offset_;
  /// From here on there are only zeros: perhaps space that was allocated, and never written.
  uint64_t writtenEnd_ = 0;
  /// Where the indexes or the footer begin.
  std::optional<uint64_t> tailStart_;
  /// The most zeros that any page so far has ended in, and how many the last one does.
  uint64_t maxEndingZeros_ = 0;
  uint64_t endingZeros_ = 0;
};

}  // namespace underlay::recover
