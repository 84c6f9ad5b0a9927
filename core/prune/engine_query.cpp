#include "prune/engine_query.hpp"

#include "format/arrow_schema.hpp"
#include "format/column_names.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

bool isNested(const Predicate& predicate) { return predicate.column->parent->parent != nullptr; }

bool testsForNull(const Predicate& predicate) { return predicate.endpoints.empty(); }

/// Arrow's readers give a dictionary of any other type back as plain values.
bool isCategorical(const File& file, const SchemaNode& column) {
  return column.physical() == PhysicalType::ByteArray && isArrowDictionary(file.footer(), column);
}

void collectLeaves(const Condition::Node& node, std::vector<uint32_t>& leaves) {
  if (node.kind == Condition::Node::Kind::Leaf) leaves.push_back(node.predicate);
  for (const Condition::Node& part : node.parts) collectLeaves(part, leaves);
}

/// DuckDB turns an IN of one value, or of integers in a row, into a comparison.
bool isOneRange(const Predicate& predicate) {
  const std::vector<Bytes> values = predicate.soughtValues();
  if (values.size() <= 1) return true;
  const bool isInteger = predicate.order >= Order::Int32 && predicate.order <= Order::UInt64;
  return isInteger && loadUnsigned(values.back()) - loadUnsigned(values.front()) == values.size() - 1;
}

/// DuckDB's optimiser sees the statistics of the whole file. Its reader sees no null count.
bool rulesOutFile(const File& file, const Predicate& predicate) {
  for (uint32_t rowGroup = 0; rowGroup < file.rowGroups().size(); ++rowGroup) {
    const Chunk chunk = file.chunk({rowGroup, predicate.column->firstColumn});
    if (judgeChunk(file, chunk, predicate, PruningRules::DuckDb).mayMatch) return false;
  }
  return true;
}

/// DuckDB gives its reader each part of an AND that concerns one column. An OR or an IN only prunes row groups.
void adaptToDuckDb(const File& file, std::vector<Predicate>& predicates, const Condition::Node& node) {
  if (node.kind == Condition::Node::Kind::And) {
    for (const Condition::Node& part : node.parts) adaptToDuckDb(file, predicates, part);
    return;
  }
  std::vector<uint32_t> leaves;
  collectLeaves(node, leaves);
  const bool isOneColumn = std::ranges::all_of(
      leaves, [&](uint32_t leaf) { return predicates[leaf].column == predicates[leaves[0]].column; });
  const bool isNeverTrue =
      std::ranges::all_of(leaves, [&](uint32_t leaf) { return rulesOutFile(file, predicates[leaf]); });
  for (const uint32_t leaf : leaves) {
    Predicate& predicate = predicates[leaf];
    const Logical meaning = predicate.column->meaning();
    const bool isHashed = meaning == Logical::None || meaning == Logical::Integer || meaning == Logical::String;
    predicate.pushdown.filtersFirst = leaves.size() == 1 && isOneRange(predicate);
    predicate.pushdown.bounds =
        isNeverTrue || (isOneColumn && (!testsForNull(predicate) || rulesOutFile(file, predicate)));
    predicate.pushdown.bloom =
        leaves.size() == 1 && predicate.soughtValues().size() == 1 && isHashed && !isNested(predicate);
  }
}

}  // namespace

void adaptToEngine(Query& query, const File& file, PruningRules rules) {
  const Schema& schema = file.schema();
  query.rules = rules;
  if (!query.condition || rules == PruningRules::Cautious || rules == PruningRules::Specification) return;
  if (rules == PruningRules::DuckDb) return adaptToDuckDb(file, query.condition->predicates, query.condition->root);
  std::vector<const SchemaNode*> nodes;
  nodes.reserve(query.columns.size());
  for (const uint32_t column : query.columns) nodes.push_back(&schema.column(column));
  for (Predicate& predicate : query.condition->predicates) {
    // The others read all of a struct to test one of its fields.
    nodes.push_back(schema.fields()[predicate.column->field]);
    if (rules == PruningRules::DataFusion && (isNested(predicate) || predicate.isPrefix))
      predicate.pushdown = {.bounds = false, .bloom = false};
    if (rules == PruningRules::Hyparquet && testsForNull(predicate)) predicate.pushdown.bounds = false;
    if ((rules == PruningRules::Pyarrow || rules == PruningRules::Polars) && isCategorical(file, *predicate.column)) {
      predicate.pushdown = {.bounds = false, .whyNoBounds = "this engine does not prune by a categorical"};
      warnOnce(query.condition->warnings,
               format("This engine does not prune by {}, because the Arrow schema makes it a categorical. Cast it to "
                      "plain text before writing, and its bounds can be used.",
                      predicate.column->dottedName()));
    }
  }
  query.columns = columnsOf(nodes);
}

}  // namespace underlay
