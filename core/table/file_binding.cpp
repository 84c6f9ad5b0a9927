#include "table/file_binding.hpp"

#include "bytes/utf8.hpp"
#include "filter/conversion.hpp"
#include "format/column_names.hpp"
#include "table/judge.hpp"
#include "table/types.hpp"
#include "text/format.hpp"

namespace underlay::table {
namespace {

/// Whether every value has the same text in both types, which saves converting it.
bool printsAlike(const SchemaNode& stored, const SchemaNode& column) {
  if (stored.meaning() == Logical::Decimal && column.meaning() == Logical::Decimal)
    return stored.logical.scale == column.logical.scale;
  return isInteger(stored) && isInteger(column);
}

}  // namespace

FileBinding::FileBinding(const protocol::TableDefinition& table, const std::vector<protocol::PartitionValue>& partition,
                         const Schema& file)
    : table_(table), file_(file), stored_(fieldsOf(file)), links_(table_.schema().nodes().size()) {
  link(table_.root(), stored_);
  const auto hasId = [](const Field& field) { return field.facts.id.has_value(); };
  const auto isMapped = [](const Field& field) {
    return !field.facts.stored_names || !field.facts.stored_names->empty();
  };
  if (table_.isIceberg() && std::ranges::none_of(stored_.children, hasId) &&
      std::ranges::none_of(table_.root().children, isMapped)) {
    throw makeFault("schema-conflict",
                    "the file has no field ids, and the table has no name mapping to stand in for them",
                    file.nodes()[0].span, paths::schemaElement(0));
  }
  for (const protocol::PartitionValue& each : partition) {
    if (!each.field || each.transform != "identity") continue;
    const SchemaNode& column = *table_.leaf(*each.field).node;
    // Inside a struct, only the file can tell a null field from a null struct.
    if (column.parent->parent != nullptr) continue;
    links_[column.index].isConstant = true;
    links_[column.index].value = partitionValue(table_, each);
  }
}

void FileBinding::link(const Field& table, const Field& stored) {
  const std::vector<const Field*> matches = matchChildren(table, stored);
  for (size_t at = 0; at < matches.size(); ++at) {
    const Field& child = table.children[at];
    Link& linked = links_[child.node->index];
    linked.stored = matches[at];
    if (linked.stored != nullptr) {
      link(child, *linked.stored);
    } else if (child.facts.default_value && child.kind == Field::Kind::Leaf) {
      linked = {.isConstant = true, .value = defaultValue(child)};
    }
  }
}

const Field* FileBinding::sourceOf(const SchemaNode& node) const {
  const Link& linked = links_[node.index];
  const bool isUnknown = table_.isDeclared() && node.logical.kind == Logical::Null;
  return linked.isConstant || isUnknown ? nullptr : linked.stored;
}

const SchemaNode* FileBinding::comparableLeaf(const SchemaNode& column) const {
  const Field* stored = links_[column.index].stored;
  if (stored == nullptr || isNullType(*stored)) return nullptr;
  return fitOf(*stored, table_.fieldOf(column)) == Fit::Unrelated ? nullptr : stored->node;
}

Fault FileBinding::conflictIn(const Field& field) const {
  const SchemaNode& stored = *links_[field.node->index].stored->node;
  return makeFault("schema-conflict",
                   compared("type", typeName(*field.node), typeName(stored),
                            "the file stores {} as {actual}, where the table has {expected}",
                            shortened(field.node->dottedName(), 100)),
                   stored.span, paths::schemaElement(stored.index));
}

BoundCondition FileBinding::bind(std::string_view where) const {
  return bindCondition(parseCondition(where), table_.schema(), [&](const SchemaNode& column) -> ColumnBinding {
    const Link& linked = links_[column.index];
    if (linked.isConstant && column.parent->maxDefinition > 0) {
      throwUnsupported("unsupported-type",
                       format("a condition on {} is not supported: it has a default value inside an optional struct",
                              shortened(column.dottedName(), 100)));
    }
    if (linked.isConstant) return {.kind = ColumnBinding::Kind::Constant, .value = linked.value};
    for (const SchemaNode* node = &column; node->parent != nullptr; node = node->parent) {
      const Field* stored = sourceOf(*node);
      if (stored != nullptr && fitOf(*stored, table_.fieldOf(*node)) == Fit::Unrelated)
        throw conflictIn(table_.fieldOf(*node));
    }
    const Field* stored = sourceOf(column);
    if (stored == nullptr || isNullType(*stored)) return {};
    const bool isConverted = table_.isDeclared() && fitOf(*stored->node, column) == Fit::Narrower;
    return {.kind = ColumnBinding::Kind::Present, .node = stored->node, .isConverted = isConverted};
  });
}

void FileBinding::addColumns(const Field& field, const std::vector<uint32_t>& chosen,
                             std::vector<uint32_t>& out) const {
  const SchemaNode& node = *field.node;
  const auto first = std::ranges::lower_bound(chosen, node.firstColumn);
  const Field* stored = sourceOf(node);
  if (stored == nullptr || first == chosen.end() || *first >= node.firstColumn + node.columnCount) return;
  const size_t before = out.size();
  if (field.kind == stored->kind && field.kind != Field::Kind::Leaf && field.kind != Field::Kind::Variant) {
    for (const Field& child : field.children) addColumns(child, chosen, out);
    // The file has none of the chosen fields, but any other shows where their struct is null.
    if (out.size() == before) out.push_back(stored->node->firstColumn);
  } else {
    for (uint32_t at = 0; at < stored->node->columnCount; ++at) out.push_back(stored->node->firstColumn + at);
  }
}

std::vector<uint32_t> FileBinding::storedColumns(const std::vector<uint32_t>& chosen) const {
  std::vector<uint32_t> columns;
  for (const Field& field : table_.root().children) addColumns(field, chosen, columns);
  std::ranges::sort(columns);
  return columns;
}

RowShape FileBinding::adapt(Work& work, const RowShape& wanted, const RowShape* stored) const {
  const SchemaNode& column = *wanted.node;
  if (stored == nullptr) {
    RowShape constant{.kind = RowShape::Kind::Constant, .node = &column, .name = wanted.name, .key = wanted.key};
    if (const std::optional<Value>& value = links_[column.index].value) appendJsonValue(constant.json, column, *value);
    if (constant.json.empty()) constant.json = "null";
    return constant;
  }
  RowShape shape = *stored;
  shape.name = wanted.name;
  shape.key = wanted.key;
  // A map's entry has no field of its own.
  const Fit fit = column.isRepeated() ? Fit::Same : fitOf(*sourceOf(column), table_.fieldOf(column));
  if (fit == Fit::Comparable && printsAlike(*stored->node, column)) return shape;
  if (fit >= Fit::Comparable && table_.isDeclared()) {
    work.faults.push_back(conflictIn(table_.fieldOf(column)));
  } else if (fit >= Fit::Narrower && !table_.isDeclared()) {
    if (wanted.kind != RowShape::Kind::Leaf || !printsAlike(*stored->node, column)) {
      if (stored->node->logical.kind != Logical::Null)
        work.warnings.push_back(conflictIn(table_.fieldOf(column)).message +
                                ". Its values are given as they are stored.");
    }
  } else if (stored->kind == RowShape::Kind::Leaf) {
    if (fit != Fit::Narrower || stored->node->logical.kind == Logical::Null || printsAlike(*stored->node, column))
      return shape;
    shape.kind = RowShape::Kind::Converted;
    shape.convert = [&from = *stored->node, &column](Appender& out, Bytes value, size_t longest) {
      appendJsonValue(out, column, formOf(column), convertValue(from, column, value).value, longest);
    };
  } else if (wanted.kind == RowShape::Kind::Variant) {
    shape.kind = RowShape::Kind::Variant;
  } else if (wanted.kind == RowShape::Kind::List) {
    shape.children[0] = adapt(work, wanted.children[0], stored->children.data());
  } else {
    shape.kind = RowShape::Kind::Struct;
    std::vector<RowShape> unused = std::exchange(shape.children, {});
    for (const RowShape& member : wanted.children) {
      const Field* source = sourceOf(*member.node);
      const auto found = std::ranges::find(unused, source != nullptr ? source->node : nullptr, &RowShape::node);
      shape.children.push_back(adapt(work, member, found == unused.end() ? nullptr : &*found));
      if (found != unused.end()) found->node = &column;
    }
    for (RowShape& member : unused) {
      member.key.clear();
      if (member.node != &column) shape.children.push_back(std::move(member));
    }
  }
  return shape;
}

Projection FileBinding::project(Work& work, std::string_view columns) const {
  const Projection wanted = projectionOf(table_.schema(), findNodes(table_.schema(), columns));
  Projection projection{.columns = storedColumns(wanted.columns)};
  for (const RowShape& field : wanted.fields) {
    const Field* source = sourceOf(*field.node);
    const std::optional<RowShape> stored =
        source != nullptr ? std::optional(shapeOfField(*source->node, projection.columns)) : std::nullopt;
    projection.fields.push_back(adapt(work, field, stored ? &*stored : nullptr));
  }
  return projection;
}

Query FileBinding::query(std::string_view columns, std::string_view where) const {
  BoundCondition bound = bind(where);
  if (bound.matchesNoRow) return {.whyNoRowMatches = describeReasons(bound.reasons)};
  std::vector<const SchemaNode*> leaves;
  for (const uint32_t column : storedColumns(columnsOf(findNodes(table_.schema(), columns))))
    leaves.push_back(&file_.column(column));
  if (bound.condition) {
    for (const uint32_t column : bound.condition->columns) leaves.push_back(&file_.column(column));
  }
  return {columnsOf(leaves), std::move(bound.condition)};
}

}  // namespace underlay::table
