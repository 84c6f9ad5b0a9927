#pragma once

#include "json/string.hpp"
#include "values/column_cursor.hpp"
#include "values/row_shape.hpp"

namespace underlay {

/// Puts a row's nested value back together from its columns' levels, as JSON. Faults carry no place.
class Assembler {
 public:
  /// `cursors` are loaded with the row. Byte arrays longer than `longest` are cut.
  Assembler(std::span<ColumnCursor> cursors, size_t longest) : cursors_(cursors), longest_(longest) {}

  /// Writes a top-level field, and requires it to use up its columns' entries.
  [[gnu::always_inline]] void writeField(const RowShape& shape, Appender& out) {
    write(shape, out);
    for (uint32_t cursor = shape.firstCursor; cursor < shape.endCursor; ++cursor) {
      if (!cursors_[cursor].atEnd()) throwDisagreement();
    }
  }

  // Steps that values/shredding.cpp shares. Each consumes the entries that it accounts for.
  [[gnu::always_inline]] void write(const RowShape& shape, Appender& out) {
    if (shape.kind != RowShape::Kind::Leaf) return writeNullOrNested(shape, out);
    ColumnCursor& cursor = cursors_[shape.firstCursor];
    if (cursor.atEnd() || cursor.definition() != shape.node->maxDefinition) return writeNullOrNested(shape, out);
    const Bytes value = cursor.value();
    cursor.next();
    // A call costs as much as writing a short string does, so text goes the shortest way.
    if (shape.form == ValueForm::Text && value.size() <= longest_) return appendJsonString(out, value);
    appendJsonValue(out, *shape.node, shape.form, value, longest_);
  }
  /// True if it is null here.
  bool takeNull(const RowShape& shape);
  /// Of a leaf that is not null.
  Bytes takeValue(const RowShape& leaf);
  /// Of a list that is not null: whether it has a first element, and after each element whether it has another.
  bool enterList(const RowShape& list) { return !takeAbsent(list, *list.repeated); }
  bool continuesList(const RowShape& list);

 private:
  [[noreturn]] static void throwDisagreement();
  ColumnCursor& entryOf(uint32_t cursor);
  void writeNullOrNested(const RowShape& shape, Appender& out);
  void passAbsent(const RowShape& shape, const SchemaNode& node);
  /// True if the node is not defined here, which every column below it must then say.
  bool takeAbsent(const RowShape& shape, const SchemaNode& node);

  std::span<ColumnCursor> cursors_;
  size_t longest_;
};

}  // namespace underlay
