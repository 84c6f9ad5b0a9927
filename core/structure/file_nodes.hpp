#pragma once

#include "structure/layout.hpp"
#include "structure/node.hpp"

namespace underlay {

/// From here on, the index of a child of the root that was reached without counting those before it.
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
