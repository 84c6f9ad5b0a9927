#pragma once

#include <memory>

#include "bytes/span.hpp"
#include "json/forms.hpp"

namespace underlay {
class Job;
using BeginJob = std::unique_ptr<Job> (*)(std::string_view params);
}  // namespace underlay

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

/// An entry of a table of operations. Only code with these types can fill it: see core/api/operation.hpp.
template <class Params, class Result, class Line = NoLine>
struct Operation {
  template <class Code>
  constexpr Operation(Code /*tag*/) : begin(Code::template begin<Params, Result, Line>) {}

  BeginJob begin;
};

}  // namespace underlay::protocol
