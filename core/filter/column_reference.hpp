#pragma once

#include "filter/tokens.hpp"
#include "format/schema.hpp"

namespace underlay {

/// Reads the column that a predicate begins with. Arithmetic and functions are refused, unless a column has that very
/// name. A name that is matched by ignoring its punctuation adds a warning. Throws a misuse.
const SchemaNode& readColumnReference(const Schema& schema, TokenStream& tokens);

}  // namespace underlay
