#include "table/merge.hpp"

#include "bytes/utf8.hpp"
#include "table/types.hpp"
#include "text/format.hpp"
#include "values/value_text.hpp"

namespace underlay::table {
namespace {

/// In a folder, ids mean nothing: writers number their fields as they please.
Field withoutIds(Field field) {
  field.facts.id.reset();
  for (Field& child : field.children) child = withoutIds(std::move(child));
  return field;
}

void mergeInto(Field& merged, const Field& stored, bool isFirst) {
  const std::vector<const Field*> matches = matchChildren(merged, stored);
  std::vector<bool> isKnown(stored.children.size());
  for (size_t at = 0; at < matches.size(); ++at) {
    Field& child = merged.children[at];
    const Field* match = matches[at];
    child.facts.required &= match != nullptr && match->facts.required;
    if (match == nullptr) continue;
    isKnown[static_cast<size_t>(match - stored.children.data())] = true;
    if (isNullType(child)) {
      child = withoutIds(*match);
      child.facts.required = false;
    } else if (child.kind == match->kind) {
      mergeInto(child, *match, false);
    }
  }
  for (size_t at = 0; at < stored.children.size(); ++at) {
    if (isKnown[at]) continue;
    merged.children.push_back(withoutIds(stored.children[at]));
    merged.children.back().facts.required &= isFirst;
  }
}

std::string shownName(const Field& field) { return shortened(field.node->dottedName(), 100); }

std::string shownType(const Field& field) {
  return field.kind == Field::Kind::Leaf ? typeName(*field.node) : field.facts.type;
}

class Comparer {
 public:
  explicit Comparer(const TableSchema& table) : table_(table) {}

  void compareChildren(const Field& table, const Field& stored, const Field* usual) {
    const std::vector<const Field*> matches = matchChildren(table, stored);
    const std::vector<const Field*> usuals =
        usual != nullptr ? matchChildren(table, *usual) : std::vector<const Field*>(matches.size());
    std::vector<bool> isKnown(stored.children.size());
    // A Variant is shredded to suit each file's values.
    const bool wasQuiet = std::exchange(isQuiet_, isQuiet_ || table.kind == Field::Kind::Variant);
    const Field* previous = nullptr;
    bool isInOrder = true;
    for (size_t at = 0; at < matches.size(); ++at) {
      const Field& child = table.children[at];
      const Field* match = matches[at];
      const bool isExpected = table_.isDeclared() || usuals[at] != nullptr;
      if (match == nullptr) {
        if (isExpected && !child.facts.partition) noteMissing(child);
        continue;
      }
      isKnown[static_cast<size_t>(match - stored.children.data())] = true;
      if (!isExpected && usual != nullptr && !child.facts.partition)
        add("added", child, match, format("adds {} ({})", shownName(child), shownType(*match)));
      if (isExpected && !child.facts.partition) isInOrder &= std::exchange(previous, match) < match;
      if (table.kind == Field::Kind::Struct) compareNames(child, *match);
      compareFields(child, *match, usuals[at]);
    }
    for (size_t at = 0; at < stored.children.size(); ++at) {
      const Field& child = stored.children[at];
      if (!isKnown[at]) add("added", child, &child, format("has {}, which the table does not", shownName(child)));
    }
    if (!isInOrder && !isQuiet_) {
      result.differences.push_back(
          {{.kind = "order",
            .column = table.node->parent == nullptr ? std::nullopt : std::optional(table.node->dottedName()),
            .message = format("has {} in another order",
                              table.node->parent == nullptr ? "its columns" : "the fields of " + shownName(table))}});
    }
    isQuiet_ = wasQuiet;
  }

  Comparison result;

 private:
  using Kind = decltype(protocol::SchemaDifference::kind);

  void add(Kind kind, const Field& named, const Field* stored, Problem problem) {
    if (isQuiet_) return;
    result.differences.push_back(
        {{kind, named.node->dottedName(), std::move(problem.message)}, stored, std::move(problem.discrepancy)});
  }

  void noteMissing(const Field& field) {
    if (table_.isDeclared() && field.facts.required && !field.facts.default_value) {
      add("conflict", field, nullptr, format("lacks {}, which the table requires", shownName(field)));
    } else {
      add("missing", field, nullptr, "lacks " + shownName(field));
    }
  }

  void compareNames(const Field& table, const Field& stored) {
    const std::string& name = stored.facts.name;
    const auto& storedNames = table.facts.stored_names;
    // Under Delta's column mapping no file has the table's names.
    if (name == table.facts.name || (!table_.isIceberg() && storedNames && std::ranges::contains(*storedNames, name)))
      return;
    add("renamed", table, &stored, format("calls {} '{}'", shownName(table), shortened(name, 100)));
  }

  void compareFields(const Field& table, const Field& stored, const Field* usual) {
    const Fit fit = fitOf(stored, table);
    const std::string expected = shownType(table);
    const std::string actual = shownType(stored);
    const Problem types = compared("type", expected, actual, "stores {} as {actual}, where {} {expected}",
                                   shownName(table), table_.isDeclared() ? "the table has" : "other files have");
    if (fit >= Fit::Comparable || (fit == Fit::Narrower && !table_.isDeclared())) {
      add("conflict", table, &stored, types);
      if (!isQuiet_ && table_.isDeclared() && fit == Fit::Comparable)
        result.differences.back().isOnlyWider = isInteger(*stored.node) && isInteger(*table.node);
    } else if (fit == Fit::Narrower) {
      const bool isLegacy = stored.node->type == PhysicalType::Int96 || isText(*table.node) != isText(*stored.node);
      add(isLegacy ? Kind("storage") : Kind("widened"), table, &stored, types);
    } else if (fit == Fit::StoredOtherwise && !table_.isDeclared()) {
      add("storage", table, &stored,
          format("stores the decimal {} in another physical type, {}", shownName(table),
                 nameOf(stored.node->physical())));
    }
    if (usual != nullptr && usual->facts.required != stored.facts.required) {
      add("nullability", table, &stored,
          format("has {} as {}", shownName(table), stored.facts.required ? "required" : "optional"));
    }
    if (stored.kind == Field::Kind::Leaf && table.kind == Field::Kind::Leaf) {
      const uint32_t column = stored.node->firstColumn;
      result.columns.resize(std::max<size_t>(result.columns.size(), column + 1));
      result.columns[column] = table.node;
    } else if (fit == Fit::Same) {
      compareChildren(table, stored, usual);
    }
  }

  const TableSchema& table_;
  bool isQuiet_ = false;
};

}  // namespace

protocol::TableDefinition mergeSchemas(const protocol::TableDefinition& partitions,
                                       const std::vector<protocol::SchemaUse>& schemas) {
  Field merged;
  for (const protocol::SchemaUse& use : schemas) mergeInto(merged, unflatten(use.fields), &use == schemas.data());
  Field keys = unflatten(partitions.fields);
  const std::vector<const Field*> matches = matchChildren(keys, merged);
  Field table;
  for (const Field& field : merged.children) {
    const auto key = static_cast<size_t>(std::ranges::find(matches, &field) - matches.begin());
    table.children.push_back(field);
    if (key == matches.size()) continue;
    Field& column = table.children.back();
    if (field.kind != Field::Kind::Leaf || isNullType(field)) column = keys.children[key];
    column.facts.name = keys.children[key].facts.name;
    column.facts.partition = true;
    column.facts.required = false;
  }
  for (size_t key = 0; key < matches.size(); ++key) {
    if (matches[key] == nullptr) table.children.push_back(keys.children[key]);
  }
  return {.format = partitions.format, .fields = flatten(table)};
}

Comparison compareSchemas(const TableSchema& table, const Field& stored, const Field* usual) {
  Comparer comparer(table);
  comparer.compareChildren(table.root(), stored, usual);
  return std::move(comparer.result);
}

}  // namespace underlay::table
