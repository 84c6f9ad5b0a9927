#include "api/field_list.hpp"

#include "bytes/utf8.hpp"
#include "values/leaf_paths.hpp"
#include "values/repeated_key.hpp"

namespace underlay {

std::optional<std::string> repeatedName(const std::vector<RowShape>& fields) {
  const SchemaNode* node = findRepeatedKey(fields);
  return node == nullptr ? std::nullopt : std::optional(shortened(node->dottedName(), 100));
}

protocol::FieldList fieldListOf(const std::vector<RowShape>& fields) {
  protocol::FieldList list{.repeated_name = repeatedName(fields)};
  for (const RowShape& shape : fields) {
    const SchemaNode& node = *shape.node;
    list.fields.push_back({.index = node.field,
                           .name = utf8(asBytes(node.name)),
                           .type = (node.isRepeated() ? "repeated " : "") + typeName(node),
                           .numeric = isNumeric(node),
                           .first_column = node.firstColumn,
                           .columns = node.columnCount,
                           .nested = !node.isLeaf() || node.isRepeated(),
                           .int64_paths = int64Paths(shape),
                           .binary_paths = binaryPaths(shape)});
  }
  return list;
}

}  // namespace underlay
