#pragma once

#include "format/file.hpp"

// Loading throws Missing, or a Fault with its path set. Encrypted ones are decrypted.
namespace underlay {

struct PageLocation {
  /// The header and the body.
  Span span;
  /// Within the row group.
  uint64_t firstRow = 0;
};

struct OffsetIndex {
  std::vector<PageLocation> pages;
  /// Set when the ColumnIndex's level histograms give every page the same rows.
  bool rowsConfirmed = false;

  /// The rows of one of its pages, within the row group.
  Span rowsOf(size_t page, const Chunk& chunk) const {
    return {pages[page].firstRow, page + 1 < pages.size() ? pages[page + 1].firstRow : chunk.numRows};
  }
};

/// As stored: the lists may differ in length, and may be false. See values/bounds.hpp.
struct ColumnIndex {
  /// Owns the bounds.
  CachedBytes cached;
  std::vector<bool> nullPages;
  std::vector<Bytes> mins;
  std::vector<Bytes> maxes;
  BoundaryOrder order = BoundaryOrder::Unordered;
  /// Empty when absent.
  std::vector<int64_t> nullCounts;
  std::vector<int64_t> nanCounts;
  /// One histogram after another, each with a count for every level.
  std::vector<int64_t> repetitionHistograms;
  std::vector<int64_t> definitionHistograms;
};

/// Nothing when the chunk has none.
std::optional<OffsetIndex> loadOffsetIndex(Work& work, const File& file, const Chunk& chunk);
std::optional<ColumnIndex> loadColumnIndex(Work& work, const File& file, const Chunk& chunk);
/// Why an OffsetIndex cannot replace a walk, as a clause; empty when its pages follow one another to the chunk's end
/// and their rows rise from 0 within the row group's.
std::string_view whyOffsetsDoNotFit(const File& file, const Chunk& chunk, const OffsetIndex& index);
/// Compares the rows of an OffsetIndex that fits with those in the level histograms, and sets `rowsConfirmed`.
/// Returns the contradiction as a clause, or nothing.
std::string compareWithHistograms(const Chunk& chunk, OffsetIndex& offsets, const ColumnIndex& index);
/// Nothing also when it is damaged or does not fit. Its rows have not been compared with any page's.
std::optional<OffsetIndex> loadFittingOffsetIndex(Work& work, const File& file, const Chunk& chunk);

/// The plaintext of an index or of a part of a Bloom filter, whose node is `path`.
CachedBytes loadModule(Work& work, const File& file, const Chunk& chunk, Span stored, Module module,
                       const std::string& path);

}  // namespace underlay
