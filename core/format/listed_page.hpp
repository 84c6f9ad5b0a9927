#pragma once

#include "format/page_walker.hpp"

// A page as the OffsetIndex lists it, against the page that is really there.
namespace underlay {

/// Where a walk must resume to read the data page `ordinal` of an index that fits.
WalkState listedState(const Chunk& chunk, const OffsetIndex& index, uint32_t ordinal);

struct IndexMismatch {
  /// The field of the PageLocation that the page contradicts.
  std::string_view field;
  /// Completes "the OffsetIndex says that it …".
  Problem problem;
};

/// Compares a page with the entry of its ordinal, which must exist.
std::optional<IndexMismatch> mismatchWithIndex(const Chunk& chunk, const OffsetIndex& index, const Page& page,
                                               PageRows rows);

/// "row group 0, column x: its OffsetIndex is ignored, because …"
std::string ignoredIndexMessage(const Chunk& chunk, std::string_view index, std::string_view why);
std::string ignoredIndexMessage(const Chunk& chunk, const Page& page, const IndexMismatch& mismatch);

}  // namespace underlay
