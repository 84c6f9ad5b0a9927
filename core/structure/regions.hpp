#pragma once

#include "structure/layout.hpp"

// The steps of a Layout that visit every chunk, of which there may be millions.
namespace underlay {

/// Adds the regions that the metadata of `count` chunks of a row group states. An empty span stands for a length that
/// only the next region's start will tell.
void addStatedRegions(const File& file, ChunkId first, uint32_t count, std::vector<Region>& stated);
/// Byte order, in which a copy of metadata yields to anything else that starts at the same byte.
bool precedes(const Region& a, const Region& b);
/// Cuts ordered regions so that none overlap, and fills the rest of `data` with gaps.
void tile(std::vector<Region>& regions, Span data);

}  // namespace underlay
