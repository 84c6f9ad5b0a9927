#pragma once

#include "structure/node.hpp"
#include "values/chunk_reader.hpp"

namespace underlay {

/// The body of a page whose header is sound or encrypted.
NodePtr bodyNode(Work& work, const File& file, const Node& page, const std::shared_ptr<ChunkReader>& reader,
                 const Page& described);

/// Looks only at a small body that is cached already, so that listing pages reads none.
void markIfChecksumFails(Work& work, ChunkReader& reader, const Page& page, Node& node);
/// Compares the stored checksum with the computed one, if the page has one and its body is cheap to read.
void explainChecksum(Work& work, ChunkReader& reader, const Page& page, Explanation& out);

}  // namespace underlay
