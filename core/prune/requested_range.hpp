#pragma once

#include "format/paths.hpp"

namespace underlay {

/// Bytes that a reader needs, and what they are.
struct RequestedRange {
  enum class Kind : uint8_t {
    Size,
    Tail,
    Footer,
    BloomFilter,
    BloomHeader,
    BloomBlock,
    ColumnIndex,
    OffsetIndex,
    Chunk,
    Dictionary,
    Page,
  };

  Span span;
  Kind kind = Kind::Chunk;
  ChunkId chunk = {};
  /// Of a page or a block.
  uint32_t ordinal = 0;
};

}  // namespace underlay
