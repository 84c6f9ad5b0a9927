#pragma once

#include "filter/literal.hpp"

// Between the type that a table gives a column and the type that one of its files stores.
namespace underlay {

/// Text such as a partition's value, in a column's type. A closing Z is ignored. Throws a misuse.
Literal readValueText(const SchemaNode& column, std::string_view text);
/// The same value in another type. Both are numbers, or both dates and timestamps, or both times, or both bytes.
Literal convertValue(const SchemaNode& from, const SchemaNode& to, Bytes value);
/// Makes a predicate accept the same values in a column of another such type.
void convertPredicate(Predicate& predicate, const SchemaNode& to);

}  // namespace underlay
