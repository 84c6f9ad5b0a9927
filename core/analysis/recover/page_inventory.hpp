#pragma once

#include "format/page_walker.hpp"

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
  /// The hash of path_in_schema in a copy of the chunk's metadata that follows it.
  std::optional<uint64_t> pathHash;

  bool isDictionary() const { return header.type == PageType::Dictionary; }
};

/// Walks from the opening magic through pages and what writers put between them. It stops at the first bytes that it
/// cannot explain: a page may be lost there, and all later ones would then be given to the wrong columns.
class PageInventory {
 public:
  explicit PageInventory(const File& file);
  PageInventory(const PageInventory&) = delete;
  PageInventory& operator=(const PageInventory&) = delete;

  /// Call it until it returns: it may throw Missing or Pause.
  void run();
  /// Gives up a page that turned out to be damaged, and all after it.
  void stopAt(uint32_t page, std::string why);

  std::vector<FoundPage> pages;
  /// Why the walk ended, as a clause.
  std::string ending;
  /// What follows the last page shows that it ends a row group, or at least a chunk.
  bool endsRowGroup = false;
  bool endsChunk = false;
  /// The writer puts a copy of each chunk's metadata after it.
  bool marksChunks = false;
  /// What the cut has left of the footer, if that comes right after the pages.
  CachedBytes footerRemnant;

 private:
  void add(const Page& page);
  /// Moves past a copy of metadata, a Bloom filter or padding; false if these bytes are none of them.
  bool passOver(uint64_t nextHeader);
  bool passOverStruct(const CachedBytes& cached);
  void stop(const Page* unread);

  const File& file_;
  Chunk everything_;
  PageWalker walker_;
};

}  // namespace underlay::recover
