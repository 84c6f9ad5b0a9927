#pragma once

#include "values/chunk_reader.hpp"

namespace underlay {

/// Something that the footer places between the opening magic and itself, or the bytes between such things.
struct Region {
  enum class Kind : uint8_t {
    Chunk,
    ColumnIndex,
    OffsetIndex,
    /// Where the footer gives no length, it reaches to the next region.
    BloomFilter,
    /// Bytes that a chunk's file_offset points at: a copy of its metadata.
    InlineMetadata,
    Gap,
  };

  Span span;
  ChunkId chunk;
  Kind kind = Kind::Gap;

  std::string path() const;
};

/// The regions of a file, which tile File::dataSpan(). Where two overlap, the earlier keeps the bytes.
class Layout {
 public:
  /// Regions that belong together and follow one another: a row group's chunks, or a run of indexes or of filters.
  struct Run {
    uint32_t first = 0;
    uint32_t end = 0;
    /// Counts earlier runs of the same row group, or of the same kind.
    uint32_t repeat = 0;
  };

  explicit Layout(ChunkReaders& readers) : readers_(readers) {}

  /// In byte order. The first call decodes every chunk's metadata, and may throw Missing or Pause.
  const std::vector<Region>& regions(Work& work) [[clang::lifetimebound]];
  const std::vector<Run>& runs(Work& work) [[clang::lifetimebound]];
  bool known() const { return stage_ == Stage::Done; }
  /// The index of the region that holds an offset of the data span.
  uint32_t regionAt(Work& work, uint64_t offset);
  /// The region around an offset according to one chunk's metadata alone, which saves decoding that of all the others.
  std::optional<Region> statedRegionAt(ChunkId chunk, uint64_t offset) const;

 private:
  void settleUnderstatedChunks(Work& work);
  void groupIntoRuns();

  ChunkReaders& readers_;
  enum class Stage : uint8_t { Collecting, Settling, Done } stage_ = Stage::Collecting;
  /// How far the current stage has come.
  size_t next_ = 0;
  std::vector<Region> regions_;
  std::vector<Run> runs_;
};

}  // namespace underlay
