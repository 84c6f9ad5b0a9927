#pragma once

#include "table/fields.hpp"

// The types of leaves, across a table's files.
namespace underlay::table {

/// For `TableField.stored_type`.
std::vector<int64_t> packedType(const SchemaElement& leaf);
/// The Parquet type that a leaf is stored as. Throws "unsupported-type".
SchemaElement typeOf(const protocol::TableField& leaf);

/// How a file's type relates to its table's, from the nearest to the farthest.
enum class Fit : uint8_t {
  Same,
  /// The same values in another physical form, such as a decimal in four bytes or in five.
  StoredOtherwise,
  /// Each of its values is one of the table's type too, so a log may declare the change.
  Narrower,
  /// Such as an integer and a double, of which neither holds the other. A condition means the same for both.
  Comparable,
  Unrelated,
};

Fit fitOf(const SchemaNode& stored, const SchemaNode& table);
/// Of any two fields. Groups of one kind are the Same, whatever their children are.
Fit fitOf(const Field& stored, const Field& table);
bool isInteger(const SchemaNode& leaf);
/// The type that writers give a column which happens to hold only nulls.
bool isNullType(const Field& field);

}  // namespace underlay::table
