#include "values/int64_paths.hpp"

#include "values/order.hpp"

namespace underlay {
namespace {

void collectInt64Paths(const RowShape& shape, std::vector<std::string>& keys,
                       std::vector<std::vector<std::string>>& out) {
  const SchemaNode& node = *shape.node;
  if (shape.kind == RowShape::Kind::List) return collectInt64Paths(shape.children[0], keys, out);
  if (shape.kind == RowShape::Kind::Leaf && node.physical() == PhysicalType::Int64 && !isNarrowInteger(node) &&
      (node.meaning() == Logical::None || node.meaning() == Logical::Integer))
    out.push_back(keys);
  if (shape.kind != RowShape::Kind::Struct) return;
  for (const RowShape& member : shape.children) {
    keys.emplace_back(member.name);
    collectInt64Paths(member, keys, out);
    keys.pop_back();
  }
}

}  // namespace

std::vector<std::vector<std::string>> int64Paths(const RowShape& field) {
  std::vector<std::string> keys{std::string(field.name)};
  std::vector<std::vector<std::string>> paths;
  collectInt64Paths(field, keys, paths);
  return paths;
}

}  // namespace underlay
