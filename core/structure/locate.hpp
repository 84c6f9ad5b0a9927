#pragma once

#include "structure/tree.hpp"
#include "values/row_reader.hpp"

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

/// Adds the levels, values, indices and dictionary entries of the row that a cursor is loaded with. A row of a list has
/// many entries: only those in `window`, counted from the row's first, are added. Returns how many the row has.
uint64_t locateRow(Work& work, Tree& tree, ChunkReaders& readers, const ColumnCursor& cursor, Span window,
                   std::vector<ValueSpan>& out);

/// The entries to locate in each of a cell's columns: as many as were asked for, within what is quick to list.
Span entryWindow(uint64_t offset, std::optional<uint64_t> limit, uint32_t columns);

/// The text of a field in the row that `reader` is loaded with, uncut. Throws the fault "over-limit" rather than cut
/// it.
std::string wholeCellText(RowReader& reader, const RowShape& field);

}  // namespace underlay
