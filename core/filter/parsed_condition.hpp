#pragma once

#include "bytes/fault.hpp"
#include "filter/column_reference.hpp"
#include "filter/typed_value.hpp"

// A condition's syntax tree. It needs no schema, so one serves any number of files. Spans count bytes of the typed
// text.
namespace underlay {

struct ParsedPredicate {
  enum class Form : uint8_t {
    /// A syntax error cut it short.
    Unfinished,
    /// A column alone, which must turn out to be a boolean.
    Bare,
    Compare,
    Between,
    In,
    Like,
    IsNull,
    /// IS TRUE or IS FALSE.
    IsTruth,
  };

  ColumnReference column;
  Form form = Form::Unfinished;
  /// Whether an odd number of NOTs apply to it, its own included.
  bool negated = false;
  /// As in `5 < id`.
  bool isValueFirst = false;
  bool isInBrackets = false;
  std::vector<TypedValue> values = {};
  /// For Compare the sign, as if the column came first; for Like the pattern; for Bare the token after the column.
  Token token = {};
  /// Of a Like that has ESCAPE.
  std::optional<char> escape = {};
  Span span = {};
  /// As it was typed, after any NOT that was pushed down to it.
  std::string text = {};
};

struct ParsedCondition {
  /// In the order typed. A blank condition has none.
  std::vector<ParsedPredicate> predicates;
  /// With NOT pushed down into the predicates.
  Condition::Node root;
  /// A syntax error, which a caller may report before it reads any file. `predicates` then has what came before it.
  /// Binding throws it too, unless the schema shows an earlier mistake: in `name = John Smith`, the missing quotes.
  std::optional<Fault> fault;
};

ParsedCondition parseCondition(std::string_view typed);

}  // namespace underlay
