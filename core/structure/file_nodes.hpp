#pragma once

#include "structure/layout.hpp"
#include "structure/node.hpp"

namespace underlay {

/// The footer and trailer nodes can be reached without counting the root's children before them. They then get indexes
/// from this one on.
inline constexpr uint64_t kUncountedIndex = 1ULL << 62;

/// The whole file. The arguments must outlive it.
NodePtr rootNode(ChunkReaders& readers, Layout& layout);
NodePtr regionNode(ChunkReaders& readers, const Region& region);
/// The footer and the trailer, or what stands in their place. It reads nothing.
std::vector<NodePtr> tailNodes(const File& file);
NodePtr magicNode(std::string_view segment, const CachedBytes& cached);
/// The data span of a file whose footer places nothing in it.
NodePtr unplacedNode(const File& file);

}  // namespace underlay
