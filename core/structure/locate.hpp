#pragma once

#include "structure/tree.hpp"
#include "values/column_cursor.hpp"

namespace underlay {

/// Some bytes or bits that have a share in a cell.
struct ValueSpan {
  std::string_view role;
  std::string path;
  std::string space;
  Span bytes;
  /// From the first bit of `bytes`.
  std::optional<Span> bits;
  uint32_t column = 0;
  std::string text;
  /// Legacy BIT_PACKED levels fill each byte from its top bit; everything else from its lowest.
  bool mostSignificantFirst = false;
};

/// Adds the levels, values, indices and dictionary entries of the row that a cursor is loaded with, entry by entry,
/// until `out` has `most` spans.
void locateRow(Tree& tree, ChunkReaders& readers, const ColumnCursor& cursor, size_t most, std::vector<ValueSpan>& out);

}  // namespace underlay
