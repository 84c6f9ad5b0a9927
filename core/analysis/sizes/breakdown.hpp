#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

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

struct ByteCount {
  uint64_t stored = 0;
  uint64_t uncompressed = 0;
  /// False once it includes compressed bytes whose uncompressed size was not read.
  bool uncompressedKnown = true;
  /// The node of its first bytes.
  std::string path;
};

/// The bytes of one owner.
struct Breakdown {
  std::array<ByteCount, kSizeParts> parts;
  /// What LevelsAndValues expands to, as far as it could be expanded.
  uint64_t levelsInside = 0;
  uint64_t valuesInside = 0;

  ByteCount& operator[](SizePart part) [[clang::lifetimebound]] { return parts[static_cast<size_t>(part)]; }
  const ByteCount& operator[](SizePart part) const [[clang::lifetimebound]] { return parts[static_cast<size_t>(part)]; }
  uint64_t stored() const;

  /// `pathOf()` is called for a part's first bytes only.
  template <class PathOf>
  void add(SizePart part, uint64_t stored, uint64_t uncompressed, const PathOf& pathOf) {
    ByteCount& byteCount = (*this)[part];
    if (byteCount.stored == 0 && stored > 0) byteCount.path = pathOf();
    byteCount.stored += stored;
    byteCount.uncompressed += uncompressed;
  }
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
