#pragma once

#include "filter/parsed_condition.hpp"

namespace underlay {

/// The order that conditions use. A type that has none is compared as its physical type.
Order comparisonOrder(const SchemaNode& column);

/// Turns any of SQL's comparisons into ranges of this column's order. `stray` is as `resolveColumn` gives it. Throws a
/// misuse where the comparison or a value does not suit the column's type.
Predicate predicateFor(const ParsedPredicate& parsed, const SchemaNode& column, const Token* stray,
                       std::vector<std::string>& warnings);

}  // namespace underlay
