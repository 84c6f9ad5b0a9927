#pragma once

#include "encoding/page_decoder.hpp"
#include "prune/verdict.hpp"

namespace underlay {

/// The parts of a chunk's page index that nothing in the footer, and nothing in the index itself, contradicts.
struct PageIndex {
  std::optional<OffsetIndex> offsets;
  /// Never without `offsets`.
  std::optional<ColumnIndex> bounds;
  /// A message, if a part that the chunk has is left out.
  std::string whyIgnored;
  /// The length at which a maximum may have been truncated without rounding up; 0 for none.
  size_t truncatedLength = 0;

  /// Needs `bounds`.
  Verdict judge(const File& file, const Chunk& chunk, size_t page, const Predicate& predicate,
                PruningRules rules) const;
  /// A message, if a data page that has been decoded contradicts what is kept here.
  std::string contradiction(const File& file, const Chunk& chunk, const Page& page, const DecodedPage& decoded) const;
};

/// Reads the ColumnIndex only if `withBounds`. Throws Missing, never a Fault.
PageIndex loadPageIndex(Work& work, const File& file, const Chunk& chunk, bool withBounds);

}  // namespace underlay
