#include "values/repeated_key.hpp"

#include <set>

namespace underlay {

const SchemaNode* findRepeatedKey(const std::vector<RowShape>& fields) {
  std::set<std::string_view> keys;
  for (const RowShape& field : fields) {
    if (!keys.insert(field.key).second) return field.node;
    if (field.kind == RowShape::Kind::Variant) continue;
    if (const SchemaNode* inner = findRepeatedKey(field.children)) return inner;
  }
  return nullptr;
}

}  // namespace underlay
