#pragma once

#include <optional>
#include <span>
#include <string>

#include "values/column_cursor.hpp"
#include "values/row_shape.hpp"

namespace underlay {

/// What one value of the FILE type refers to. Nothing here, or anywhere else, fetches it.
struct FileReference {
  /// "bytes 1,024 to 1,040 of 'archive.bin' · image/png"
  std::string text;
  /// Set when it means bytes of this same file. They are not checked against its size.
  std::optional<Span> here;
};

/// Nothing unless the shape is a whole FILE group whose value is a valid reference. The cursors hold a row that has
/// been assembled without a fault.
std::optional<FileReference> readFileReference(const RowShape& shape, std::span<ColumnCursor> cursors);

}  // namespace underlay
