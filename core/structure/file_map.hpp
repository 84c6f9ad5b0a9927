#pragma once

#include "structure/tree.hpp"

// The tree flattened for drawing.
namespace underlay {

struct PaintedLeaf {
  Span span;
  ColourCategory category;
};

/// The leaves of a space that overlap a short window. A node that would cost a large read to open counts as a leaf.
std::vector<PaintedLeaf> paint(Work& work, Tree& tree, const Source& source, const std::string& space, Span window);

struct MapSegment {
  Span span;
  ColourCategory category = ColourCategory::Data;
  std::string label;
  std::string path;
  std::optional<ChunkId> chunk = {};
};

/// What lies in a window of the file, in at most about two segments a bucket. It reads nothing but the footer.
std::vector<MapSegment> mapOf(Work& work, Tree& tree, ChunkReaders& readers, Span window, uint32_t buckets);

}  // namespace underlay
