#pragma once

#include <functional>

#include "values/value_text.hpp"

namespace underlay {

/// A field as a reader sees it: lists and maps without their wrapping groups, and only the columns asked for.
struct RowShape {
  /// The last two are for a table: a field that the file does not store, and a leaf that it stores in another type.
  enum class Kind : uint8_t { Leaf, Struct, List, Variant, Constant, Converted };

  Kind kind = Kind::Leaf;
  /// It is null where this node is optional and absent.
  const SchemaNode* node = nullptr;
  /// Of a list: the node that repeats. Its one child is the element; a map is a list of entries.
  const SchemaNode* repeated = nullptr;
  std::string_view name;
  /// Of a field or a member: the name as JSON, with its colon, for Appender::appendPadded. A member without one is
  /// read and not written.
  std::string key;
  /// Of a leaf.
  ValueForm form = ValueForm::Hex;
  /// A map's entry that has no field for values.
  bool lacksValue = false;
  std::vector<RowShape> children;
  /// Its leaves' places among the chosen columns.
  uint32_t firstCursor = 0;
  uint32_t endCursor = 0;
  /// Of a Constant.
  std::string json = {};
  /// Of a Converted: writes a value that is not null.
  std::function<void(Appender& out, Bytes value, size_t longest)> convert = {};

  const RowShape* child(std::string_view childName) const [[clang::lifetimebound]];
};

/// The shape of a top-level field, of which at least one leaf is among `columns`, which are in order.
RowShape shapeOfField(const SchemaNode& field, const std::vector<uint32_t>& columns);

/// What a row is made of.
struct Projection {
  /// The leaves to read, in the schema's order.
  std::vector<uint32_t> columns = {};
  std::vector<RowShape> fields = {};
};

/// `nodes` are leaves or groups; the fields come in the order in which they are first named.
Projection projectionOf(const Schema& schema, const std::vector<const SchemaNode*>& nodes);

}  // namespace underlay
