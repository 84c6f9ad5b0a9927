#include "prune/engine_bounds.hpp"

namespace underlay {
namespace {

bool isOtherInteger(const SchemaNode& column) {
  const Order order = orderOf(column);
  return (order == Order::Int32 || order == Order::UInt32 || order == Order::UInt64) &&
         (column.meaning() == Logical::None || column.meaning() == Logical::Integer);
}

/// Whether the engine uses the pair of bounds that it has picked.
bool engineUses(const File& file, const Bounds& bounds, const Predicate& predicate, PruningRules rules) {
  const SchemaNode& column = *predicate.column;
  const Order order = orderOf(column);
  const bool hasBoth = bounds.min && bounds.max;
  const std::partial_ordering span = hasBoth ? compare(order, *bounds.min, *bounds.max) : std::partial_ordering::less;
  if (order == Order::None || order == Order::Int96 || !enginePrunesBy(predicate, rules, span == 0)) return false;
  switch (rules) {
    case PruningRules::DuckDb: return order == Order::Lexical || span <= 0;
    case PruningRules::Polars: return !bounds.deprecated;
    case PruningRules::Pyarrow:
      if (bounds.deprecated && order == Order::Decimal) return hasBoth;
      [[fallthrough]];
    default: return hasBoth && whyOrderIsUnreliable(file, column, bounds.deprecated, span == 0).empty();
  }
}

}  // namespace

bool enginePrunesBy(const Predicate& predicate, PruningRules rules, bool isConstant) {
  if (rules == PruningRules::Pyarrow) return !predicate.isPrefix;
  if (rules != PruningRules::Polars) return true;
  const bool isFloat = isFloating(predicate.order);
  // A list of Python's integers makes it cast a column of any other width, which leaves only a constant's bounds.
  if (predicate.isList && (isFloat || (!isConstant && isOtherInteger(*predicate.column)))) return false;
  // NaN is its largest number, and may lie above any maximum.
  return !predicate.isPrefix && !(isFloat && predicate.acceptsHighest());
}

Bounds boundsForEngine(const File& file, const Statistics& statistics, const Predicate& predicate, PruningRules rules) {
  const SchemaNode& column = *predicate.column;
  Statistics picked = statistics;
  // pyarrow picks a pair of fields by the column's order alone; the others prefer the newer pair where it is present.
  if (rules == PruningRules::Pyarrow) {
    if (file.footer().orderOf(column.firstColumn) == ColumnOrder::TypeDefined) {
      picked.oldMin = picked.oldMax = std::nullopt;
    } else {
      picked.min = picked.max = std::nullopt;
    }
  }
  Bounds bounds = storedBounds(picked);
  for (std::optional<Bytes>* bound : {&bounds.min, &bounds.max}) {
    if (*bound && !hasRightSize(column, **bound)) bound->reset();
  }
  const bool isUsed = engineUses(file, bounds, predicate, rules);
  if (!isUsed && (bounds.min || bounds.max)) bounds.whyUnreliable = "this engine does not use these bounds";
  for (std::optional<Bytes>* bound : {&bounds.min, &bounds.max}) {
    if (!isUsed || (*bound && isNan(predicate.order, **bound))) bound->reset();
  }
  bounds.nans = 0;
  return bounds;
}

}  // namespace underlay
