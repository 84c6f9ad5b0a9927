#pragma once

#include "analysis/check/findings.hpp"
#include "encoding/page_decoder.hpp"

// What decides whether another reader can read a file: departures from the specification that Underlay tolerates, and
// legal features that not every reader has. The core finds and places them. lib/readers/ holds their wording, and what
// each reader does with them.
namespace underlay::check::properties {

void ofFooter(const File& file, Findings& findings);
void ofSchemaNode(const File& file, const SchemaNode& node, Findings& findings);
void ofRowGroup(const File& file, uint32_t rowGroup, Findings& findings);
/// With `alone`, no page will be read, so the footer's encodings and bounds stand in for the pages'.
void ofChunk(const File& file, const Chunk& chunk, bool alone, Findings& findings);
/// Of a page whose header is sound. `decoded` is null if its body could not be read.
void ofPage(const File& file, const Chunk& chunk, const Page& page, const DecodedPage* decoded, Findings& findings);
/// Of a chunk's least and greatest values.
void ofExtremes(const File& file, const Chunk& chunk, std::optional<Bytes> min, std::optional<Bytes> max,
                Findings& findings);

}  // namespace underlay::check::properties
