#pragma once

#include "structure/node.hpp"
#include "values/chunk_reader.hpp"

namespace underlay {

/// Completes the outline of a chunk's region.
NodePtr chunkNode(ChunkReaders& readers, const Chunk& chunk, const Node& outline);
/// Pages found by walking a range that no usable footer describes.
NodePtr unlistedPagesNode(const File& file, const Node& outline);

/// "RLE_DICTIONARY · 40 values"
std::string pageSummary(const Page& page);
ColourCategory categoryOf(const Page& page);

}  // namespace underlay
