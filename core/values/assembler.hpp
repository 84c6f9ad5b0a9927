#pragma once

#include <functional>

#include "values/column_cursor.hpp"
#include "values/row_shape.hpp"

namespace underlay {

/// Puts a row's nested value back together from its columns' levels, as JSON. Faults carry no place.
class Assembler {
 public:
  /// `cursors` are loaded with the row. Byte arrays longer than `longest` are cut.
  Assembler(std::span<ColumnCursor> cursors, size_t longest) : cursors_(cursors), longest_(longest) {}

  /// Writes a top-level field, and requires it to use up its columns' entries.
  void writeField(const RowShape& shape, std::string& out);

  // Steps that values/shredding.cpp shares. Each consumes the entries that it accounts for.
  void write(const RowShape& shape, std::string& out);
  /// True if it is null here.
  bool takeNull(const RowShape& shape);
  /// Of a leaf that is not null.
  Bytes takeValue(const RowShape& leaf);
  /// Writes a list that is not null.
  void writeElements(const RowShape& list, std::string& out, const std::function<void()>& writeElement);

 private:
  ColumnCursor& entryOf(uint32_t cursor);
  /// True if the node is not defined here, which every column below it must then say.
  bool takeAbsent(const RowShape& shape, const SchemaNode& node);

  std::span<ColumnCursor> cursors_;
  size_t longest_;
};

}  // namespace underlay
