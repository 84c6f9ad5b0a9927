#pragma once

#include "bytes/span.hpp"
#include "json/forms.hpp"

// The headers of this folder describe every request and result, once. The compiler derives their parsing and writing
// from them, and tools/protocol-types.ts their TypeScript types, so they keep to the few forms that it reads: a
// `using`, or a struct with one member on each line. A member's name is its JSON key.
namespace underlay::protocol {

using json::Inline;
using json::Omittable;
using json::Raw;
using json::Word;
using std::optional;
using std::string;
using std::string_view;
using std::variant;
using std::vector;

/// The `Line` of an operation that streams no JSON Lines.
struct NoLine {};

/// core/api/operation.hpp defines it.
template <class Params, class Result, class Line = NoLine>
struct Operation;

}  // namespace underlay::protocol
