#pragma once

#include "values/column_cursor.hpp"
#include "values/row_shape.hpp"

namespace underlay {

/// Puts a row's nested value back together from its columns' levels, as JSON. Faults carry no place.
class Assembler {
 public:
  /// `cursors` are loaded with the row. Byte arrays longer than `longest` are cut.
  Assembler(std::span<ColumnCursor> cursors, size_t longest) : cursors_(cursors), longest_(longest) {}

  /// Writes a top-level field, and requires it to use up its columns' entries.
  void writeField(const RowShape& shape, Appender& out);

  // Steps that values/shredding.cpp shares. Each consumes the entries that it accounts for.
  void write(const RowShape& shape, Appender& out);
  /// True if it is null here.
  bool takeNull(const RowShape& shape);
  /// Of a leaf that is not null.
  Bytes takeValue(const RowShape& leaf);
  /// Of a list that is not null: whether it has a first element, and after each element whether it has another.
  bool enterList(const RowShape& list) { return !takeAbsent(list, *list.repeated); }
  bool continuesList(const RowShape& list);

 private:
  ColumnCursor& entryOf(uint32_t cursor);
  /// A value that is not null and not a leaf.
  void writeNested(const RowShape& shape, Appender& out);
  void passAbsent(const RowShape& shape, const SchemaNode& node);
  /// True if the node is not defined here, which every column below it must then say.
  bool takeAbsent(const RowShape& shape, const SchemaNode& node);

  std::span<ColumnCursor> cursors_;
  size_t longest_;
};

}  // namespace underlay
