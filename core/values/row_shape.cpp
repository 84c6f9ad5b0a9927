#include "values/row_shape.hpp"

#include "format/column_names.hpp"
#include "json/string.hpp"

namespace underlay {
namespace {

/// The specification's rules for lists written before the three-level form was fixed.
bool isItsOwnElement(const SchemaNode& repeated) {
  return repeated.children.size() != 1 || repeated.children[0]->isRepeated() || repeated.name == "array" ||
         repeated.name == std::string(repeated.parent->name) + "_tuple";
}

void setName(RowShape& shape, std::string_view name) {
  shape.name = name;
  shape.key.clear();
  appendJsonString(shape.key, asBytes(name));
  shape.key.append(1, ':').append(kWideStep, ' ');
}

class ShapeBuilder {
 public:
  explicit ShapeBuilder(const std::vector<uint32_t>& columns) : columns_(columns) {}

  RowShape field(const SchemaNode& node) const {
    RowShape shape = node.isRepeated() ? list(node, node, single(node)) : single(node);
    setName(shape, node.name);
    return shape;
  }

 private:
  RowShape bare(RowShape::Kind kind, const SchemaNode& node) const {
    const auto placeOf = [&](uint32_t column) {
      return static_cast<uint32_t>(std::ranges::lower_bound(columns_, column) - columns_.begin());
    };
    return {.kind = kind,
            .node = &node,
            .name = node.name,
            .form = formOf(node),
            .firstCursor = placeOf(node.firstColumn),
            .endCursor = placeOf(node.firstColumn + node.columnCount)};
  }

  RowShape list(const SchemaNode& node, const SchemaNode& repeated, RowShape element) const {
    RowShape shape = bare(RowShape::Kind::List, node);
    shape.repeated = &repeated;
    shape.children.push_back(std::move(element));
    return shape;
  }

  RowShape group(const SchemaNode& node) const {
    RowShape shape = bare(RowShape::Kind::Struct, node);
    for (const SchemaNode* member : node.children) {
      const RowShape extent = bare(RowShape::Kind::Leaf, *member);
      if (extent.endCursor > extent.firstCursor) shape.children.push_back(field(*member));
    }
    return shape;
  }

  /// Key and value go by position, whatever they are called.
  RowShape mapEntry(const SchemaNode& pair) const {
    RowShape entry = group(pair);
    for (RowShape& member : entry.children) setName(member, member.node == pair.children[0] ? "key" : "value");
    entry.lacksValue = pair.children.size() == 1;
    return entry;
  }

  /// One occurrence of a node, whether or not it repeats.
  RowShape single(const SchemaNode& node) const {
    if (node.isLeaf()) return bare(RowShape::Kind::Leaf, node);
    const Logical kind = node.logical.kind;
    if (node.children.size() == 1 && node.children[0]->isRepeated()) {
      const SchemaNode& repeated = *node.children[0];
      if (kind == Logical::List)
        return list(node, repeated, isItsOwnElement(repeated) ? single(repeated) : field(*repeated.children[0]));
      const bool isPair = repeated.children.size() == 1 || repeated.children.size() == 2;
      if ((kind == Logical::Map || kind == Logical::MapKeyValue) && isPair)
        return list(node, repeated, mapEntry(repeated));
    }
    RowShape shape = group(node);
    // Part of a Variant cannot be put together, and is shown as the columns that it is.
    if (kind == Logical::Variant && shape.endCursor - shape.firstCursor == node.columnCount)
      shape.kind = RowShape::Kind::Variant;
    return shape;
  }

  const std::vector<uint32_t>& columns_;
};

}  // namespace

const RowShape* RowShape::child(std::string_view childName) const {
  const auto found = std::ranges::find(children, childName, &RowShape::name);
  return found == children.end() ? nullptr : &*found;
}

RowShape shapeOfField(const SchemaNode& field, const std::vector<uint32_t>& columns) {
  return ShapeBuilder(columns).field(field);
}

Projection projectionOf(const Schema& schema, const std::vector<const SchemaNode*>& nodes) {
  Projection projection{columnsOf(nodes)};
  std::vector<bool> named(schema.fields().size());
  for (const SchemaNode* node : nodes) {
    if (node->columnCount == 0 || named[node->field]) continue;
    named[node->field] = true;
    projection.fields.push_back(shapeOfField(*schema.fields()[node->field], projection.columns));
  }
  return projection;
}

}  // namespace underlay
