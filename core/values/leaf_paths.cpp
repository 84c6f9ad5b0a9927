#include "values/leaf_paths.hpp"

#include "values/order.hpp"

namespace underlay {
namespace {

using LeafTest = bool (*)(const SchemaNode& column);

void collectPaths(const RowShape& shape, LeafTest isWanted, std::vector<std::string>& keys, KeyPaths& out) {
  if (shape.kind == RowShape::Kind::List) return collectPaths(shape.children[0], isWanted, keys, out);
  if (shape.kind == RowShape::Kind::Leaf && isWanted(*shape.node)) out.push_back(keys);
  if (shape.kind != RowShape::Kind::Struct) return;
  for (const RowShape& member : shape.children) {
    keys.emplace_back(member.name);
    collectPaths(member, isWanted, keys, out);
    keys.pop_back();
  }
}

KeyPaths pathsTo(const RowShape& field, LeafTest isWanted) {
  std::vector<std::string> keys{std::string(field.name)};
  KeyPaths paths;
  collectPaths(field, isWanted, keys, paths);
  return paths;
}

}  // namespace

KeyPaths int64Paths(const RowShape& field) {
  return pathsTo(field, [](const SchemaNode& column) {
    return column.physical() == PhysicalType::Int64 && !isNarrowInteger(column) &&
           (column.meaning() == Logical::None || column.meaning() == Logical::Integer);
  });
}

KeyPaths binaryPaths(const RowShape& field) {
  return pathsTo(field, [](const SchemaNode& column) { return formOf(column) == ValueForm::Hex; });
}

}  // namespace underlay
