#pragma once

#include "analysis/recover/page_fits.hpp"

namespace underlay::recover {

/// How far a chunk or a row group gets from some page on.
struct Reach {
  enum class Kind : uint8_t {
    Complete,
    /// All pages up to the last fit, but they are too few.
    RanOut,
    Misfit,
  };
  Kind kind = Kind::Complete;
  /// The first page that is not part of it.
  uint32_t end = 0;
  uint64_t rows = 0;

  bool complete() const { return kind == Kind::Complete; }
};

/// Lays chunks and row groups over the pages found. Its methods may throw Missing or Pause, and then start again.
class ChunkFitter {
 public:
  ChunkFitter(const File& file, const Sibling& sibling, const PageInventory& inventory, bool force);

  uint32_t columns() const { return static_cast<uint32_t>(pathHashes_.size()); }
  /// The chunk from page `start` that has `rows` rows.
  Reach chunk(Work& work, uint32_t start, uint32_t column, uint64_t rows);
  /// The next longer chunk of the first column than `shorter`, which for the first is `{.end = start}`.
  Reach longerFirstChunk(Work& work, uint32_t start, Reach shorter);
  /// The row group that begins with this chunk; the chunk itself unless that is complete.
  Reach rowGroup(Work& work, Reach first);

  PageFits fits;
  /// Pages looked at, for the caller to reset.
  uint64_t effort = 0;
  static constexpr uint64_t kEffortOfLook = 32;

 private:
  Reach extend(Work& work, uint32_t start, uint32_t column, Reach reach, uint64_t minRows, uint64_t maxRows);
  std::optional<Fit> nextIn(Work& work, uint32_t start, uint32_t page, uint32_t column);
  bool mayEnd(uint32_t end, uint32_t column) const;

  const File& model_;
  const PageInventory& inventory_;
  std::vector<uint64_t> pathHashes_;
  /// Whether the writer may go over to plain pages in a chunk that has a dictionary.
  bool fallsBack_;
};

}  // namespace underlay::recover
