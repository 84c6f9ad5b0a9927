#pragma once

#include "values/value_text.hpp"

namespace underlay {

/// A field as a reader sees it: lists and maps without their wrapping groups, and only the columns asked for.
struct RowShape {
  enum class Kind : uint8_t { Leaf, Struct, List, Variant };

  Kind kind = Kind::Leaf;
  /// It is null where this node is optional and absent.
  const SchemaNode* node = nullptr;
  /// Of a list: the node that repeats. Its one child is the element; a map is a list of entries.
  const SchemaNode* repeated = nullptr;
  std::string_view name;
  /// Of a field or a member: the name as JSON, with its colon, for Appender::appendPadded.
  std::string key;
  /// Of a leaf.
  ValueForm form = ValueForm::Hex;
  /// A map's entry that has no field for values.
  bool lacksValue = false;
  std::vector<RowShape> children;
  /// Its leaves' places among the chosen columns.
  uint32_t firstCursor = 0;
  uint32_t endCursor = 0;

  const RowShape* child(std::string_view childName) const [[clang::lifetimebound]];
};

/// The shape of a top-level field, of which at least one leaf is among `columns`, which are in order.
RowShape shapeOfField(const SchemaNode& field, const std::vector<uint32_t>& columns);

}  // namespace underlay
