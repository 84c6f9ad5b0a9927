#include "table/fields.hpp"

#include <numeric>

#include "bytes/limits.hpp"
#include "bytes/utf8.hpp"
#include "table/types.hpp"
#include "text/format.hpp"
#include "values/row_shape.hpp"

namespace underlay::table {
namespace {

/// In the order of Field::Kind.
constexpr std::string_view kKindNames[] = {"", "struct", "list", "map", "variant"};

Field takeField(const std::vector<protocol::TableField>& fields, uint32_t& next, uint64_t depth) {
  checkLimit("levels of nesting in the schema", depth, limits::kSchemaDepth);
  if (next == fields.size()) throwMisuse("bad-request", "a table's field has more children than follow it");
  Field field{.facts = fields[next], .kind = Field::Kind::Leaf, .index = next};
  ++next;
  const auto* name = std::ranges::find(kKindNames, field.facts.type);
  if (name != std::end(kKindNames)) field.kind = static_cast<Field::Kind>(name - kKindNames);
  while (field.children.size() < field.facts.children) field.children.push_back(takeField(fields, next, depth + 1));
  const size_t count = field.children.size();
  if ((field.kind == Field::Kind::Leaf && count != 0) || (field.kind == Field::Kind::List && count != 1) ||
      (field.kind == Field::Kind::Map && count != 2))
    throwMisuse("bad-request", "a table's field has the wrong number of children for its type");
  return field;
}

void appendChildren(const Field& field, std::vector<protocol::TableField>& out) {
  for (const Field& child : field.children) {
    out.push_back(child.facts);
    out.back().children = static_cast<uint32_t>(child.children.size());
    appendChildren(child, out);
  }
}

Field fieldOfShape(const RowShape& shape) {
  const SchemaNode& node = *shape.node;
  Field field{.facts = {.name = utf8(asBytes(node.name)), .required = node.repetition != Repetition::Optional},
              .node = &node};
  if (node.fieldId) field.facts.id = *node.fieldId;
  const std::vector<RowShape>* children = &shape.children;
  if (shape.kind == RowShape::Kind::Leaf) {
    field.kind = Field::Kind::Leaf;
    field.facts.stored_type = packedType(node);
  } else if (shape.kind == RowShape::Kind::Variant) {
    field.kind = Field::Kind::Variant;
  } else if (shape.kind == RowShape::Kind::List) {
    const bool isMap =
        node.logical.kind != Logical::List && shape.repeated != &node && shape.children[0].children.size() == 2;
    field.kind = isMap ? Field::Kind::Map : Field::Kind::List;
    if (isMap) children = &shape.children[0].children;
    if (isMap || shape.children[0].node != shape.repeated)
      field.facts.repeated_name = utf8(asBytes(shape.repeated->name));
  }
  field.facts.type = kKindNames[static_cast<size_t>(field.kind)];
  for (const RowShape& child : *children) field.children.push_back(fieldOfShape(child));
  return field;
}

std::span<const std::string> storedNamesOf(const Field& field) {
  return field.facts.stored_names ? std::span(*field.facts.stored_names) : std::span(&field.facts.name, 1);
}

}  // namespace

Field unflatten(const std::vector<protocol::TableField>& fields) {
  Field root;
  for (uint32_t next = 0; next < fields.size();) root.children.push_back(takeField(fields, next, 1));
  return root;
}

std::vector<protocol::TableField> flatten(const Field& root) {
  std::vector<protocol::TableField> fields;
  appendChildren(root, fields);
  return fields;
}

Field fieldsOf(const Schema& file) {
  std::vector<uint32_t> columns(file.columns().size());
  std::iota(columns.begin(), columns.end(), 0);
  Field root;
  for (const SchemaNode* node : file.fields()) {
    if (node->columnCount > 0) root.children.push_back(fieldOfShape(shapeOfField(*node, columns)));
  }
  return root;
}

std::vector<const Field*> matchChildren(const Field& table, const Field& stored) {
  std::vector<const Field*> matches(table.children.size());
  if (table.kind != stored.kind && (table.kind != Field::Kind::Variant || stored.kind != Field::Kind::Struct))
    return matches;
  if (table.kind == Field::Kind::List || table.kind == Field::Kind::Map) {
    for (size_t at = 0; at < matches.size(); ++at) matches[at] = &stored.children[at];
    return matches;
  }
  const bool hasIds = std::ranges::any_of(stored.children, [](const Field& each) { return each.facts.id.has_value(); });
  std::vector<bool> isClaimed(stored.children.size());
  enum class By : uint8_t { Id, Name, AnyCase };
  for (const By by : {By::Id, By::Name, By::AnyCase}) {
    const auto keyOf = [by](const Field& field, const std::string& name) {
      return by == By::Id     ? std::to_string(field.facts.id.value_or(INT64_MIN))
             : by == By::Name ? name
                              : lowercase(name);
    };
    std::multimap<std::string, size_t> unclaimed;
    for (size_t at = 0; at < stored.children.size(); ++at) {
      if (!isClaimed[at]) unclaimed.emplace(keyOf(stored.children[at], stored.children[at].facts.name), at);
    }
    const auto claim = [&](size_t at, const std::string& name) {
      const std::string key = keyOf(table.children[at], name);
      const auto found = unclaimed.lower_bound(key);
      if (matches[at] != nullptr || found == unclaimed.end() || found->first != key) return;
      matches[at] = &stored.children[found->second];
      isClaimed[found->second] = true;
      unclaimed.erase(found);
    };
    for (size_t at = 0; at < matches.size(); ++at) {
      if ((hasIds && table.children[at].facts.id) != (by == By::Id)) continue;
      if (by == By::Id) claim(at, "");
      for (const std::string& name : storedNamesOf(table.children[at])) claim(at, name);
    }
  }
  return matches;
}

TableSchema::TableSchema(const protocol::TableDefinition& definition)
    : format(definition.format),
      cutStringsAt(definition.cut_strings_at),
      root_(unflatten(definition.fields)),
      byIndex_(definition.fields.size()) {
  std::vector<SchemaElement> elements;
  addElements(root_, elements);
  schema_ = Schema(elements);
  for (const SchemaNode& node : schema_.nodes()) {
    if (byNode_[node.index] != nullptr) byNode_[node.index]->node = &node;
  }
}

void TableSchema::addElements(Field& field, std::vector<SchemaElement>& elements) {
  using enum Field::Kind;
  SchemaElement element = field.kind == Leaf ? typeOf(field.facts) : SchemaElement{};
  element.name = field.facts.name;
  element.repetition = field.facts.required ? Repetition::Required : Repetition::Optional;
  element.numChildren = static_cast<int32_t>(field.children.size());
  if (field.kind == Variant) element.logical.kind = Logical::Variant;
  elements.push_back(element);
  byNode_.push_back(&field);
  if (&field != &root_) byIndex_[field.index] = &field;
  if (field.kind == List || field.kind == Map) {
    elements.back().logical.kind = field.kind == List ? Logical::List : Logical::Map;
    elements.back().numChildren = 1;
    // With these names, a reader would take the repeated group for the element.
    const std::optional<std::string>& name = field.facts.repeated_name;
    const bool isUsable = name && *name != "array" && !name->ends_with("_tuple");
    element.name = isUsable ? std::string_view(*name) : field.kind == List ? "list" : "key_value";
    element.repetition = Repetition::Repeated;
    elements.push_back(element);
    byNode_.push_back(nullptr);
  }
  for (Field& child : field.children) addElements(child, elements);
}

const Field& TableSchema::leaf(uint32_t index) const {
  if (index >= byIndex_.size() || byIndex_[index]->kind != Field::Kind::Leaf)
    throwMisuse("bad-request", underlay::format("the table's field {} is no leaf", index));
  return *byIndex_[index];
}

}  // namespace underlay::table
