#pragma once

#include <vector>

#include "format/paths.hpp"

namespace underlay {

/// What stored bytes are spent on. Every byte of a file has exactly one part, and one owner: a column or the file.
enum class SizePart : uint8_t {
  /// With its page's header, so that the footer alone can tell its size.
  Dictionary,
  /// Data pages that have not been read, and so are not divided into headers, levels and values.
  DataPages,
  PageHeaders,
  Levels,
  Values,
  /// Version 1 bodies, compressed or encrypted as one: neither half has a stored size of its own.
  LevelsAndValues,
  PageIndex,
  BloomFilter,
  MetadataCopy,
  Footer,
  KeyValues,
  Magic,
  Encrypted,
  Damaged,
  Unclaimed,
};

inline constexpr size_t kSizeParts = static_cast<size_t>(SizePart::Unclaimed) + 1;

/// "page_headers"
std::string_view codeOf(SizePart part);
/// "page headers"
std::string_view labelOf(SizePart part);

/// The path of a node that belongs to a chunk, such as paths::bloomFilter.
using PathOfChunk = std::string (*)(ChunkId);

struct ByteCount {
  SizePart part = SizePart::Unclaimed;
  /// False once it includes compressed bytes whose uncompressed size was not read.
  bool uncompressedKnown = true;
  /// The path is kept as a function of a chunk where it can be, since a wide file has many and `diff` needs none.
  PathOfChunk pathOfChunk = nullptr;
  ChunkId chunk;
  std::string otherPath;
  uint64_t stored = 0;
  uint64_t uncompressed = 0;

  /// The node of its first bytes.
  std::string path() const { return pathOfChunk != nullptr ? pathOfChunk(chunk) : otherPath; }
};

/// The bytes of one owner.
class Breakdown {
 public:
  /// What LevelsAndValues expands to, as far as it could be expanded.
  uint64_t levelsInside = 0;
  uint64_t valuesInside = 0;

  /// The reference lasts until another part is added.
  ByteCount& operator[](SizePart part) [[clang::lifetimebound]];
  const ByteCount& operator[](SizePart part) const [[clang::lifetimebound]];
  /// Those that have been added to, in no order.
  const std::vector<ByteCount>& parts() const [[clang::lifetimebound]] { return parts_; }
  uint64_t stored() const;

  /// `pathOf()` is called for a part's first bytes only.
  template <class PathOf>
  void add(SizePart part, uint64_t stored, uint64_t uncompressed, const PathOf& pathOf) {
    if (ByteCount* begun = count(part, stored, uncompressed)) begun->otherPath = pathOf();
  }
  /// For bytes that are not compressed, or whose uncompressed size is unknown.
  void add(SizePart part, uint64_t stored, PathOfChunk pathOf, ChunkId chunk);
  void remove(SizePart part);

 private:
  /// Returns the part if these are its first bytes.
  ByteCount* count(SizePart part, uint64_t stored, uint64_t uncompressed);

  /// A column has only a few of the parts.
  std::vector<ByteCount> parts_;
};

/// Its stored bytes add up to the file's size.
struct Sizes {
  std::vector<Breakdown> columns;
  Breakdown file;

  /// A chunk that the schema has no column for belongs to the file.
  Breakdown& owner(uint32_t column) [[clang::lifetimebound]] {
    return column < columns.size() ? columns[column] : file;
  }
};

}  // namespace underlay
