#pragma once

#include "filter/condition.hpp"
#include "filter/tokens.hpp"

namespace underlay {

/// A typed value, placed in a column's order. 2.5 is no integer and 1e30 no INT32, yet both compare exactly.
struct Literal {
  /// The nearest value that the column can hold, in its PLAIN form.
  std::vector<uint8_t> value;
  /// Negative when the literal lies just below `value`, positive when just above.
  int side = 0;
  bool isNan = false;

  /// Where the values at or above it begin, and where those at or below it end.
  Endpoint lowEndpoint() const { return {value, side > 0}; }
  Endpoint highEndpoint() const { return {value, side >= 0}; }
};

/// Throws a misuse that points at the token when it is no value of the column's type.
Literal readLiteral(const SchemaNode& column, Order order, const Token& token);
/// A cast to DATE drops it.
enum class TimeOfDay : uint8_t { Kept, Dropped };
/// For a DATE, TIME, TIMESTAMP or INT96 column.
Literal readTemporalLiteral(const SchemaNode& column, const Token& token, TimeOfDay time = TimeOfDay::Kept);
[[noreturn]] void refuseLiteral(const SchemaNode& column, const Token& token, std::string_view expected);

}  // namespace underlay
