#pragma once

#include "filter/literal.hpp"

// A value as it is written in SQL: 5, 'elm', DATE '2024-03-01', CAST('…' AS DATE) or '…'::TIMESTAMP.
namespace underlay {

enum class SqlType : uint8_t { Untyped, Text, Uuid, Boolean, Exact, Float, Double, Date, Timestamp, Time };

struct Cast {
  SqlType type = SqlType::Untyped;
  /// How many digits it keeps after the point.
  uint8_t scale = UINT8_MAX;
  /// Whether DuckDB applies an offset such as +02:00 in a value of this type.
  bool appliesOffset = false;
};

struct TypedValue {
  Token token;
  Cast cast;
};

/// Whether the next tokens are a value and not a column, as in `5 < id`.
bool startsWithValue(TokenStream& tokens);
/// Throws a misuse at arithmetic, a function or an unknown type.
TypedValue readTypedValue(TokenStream& tokens);
/// The value in the type of the predicate's column; nothing for NULL. Warns where SQL engines would read it otherwise.
std::optional<Literal> literalFor(const Predicate& predicate, const TypedValue& value,
                                  std::vector<std::string>& warnings);

}  // namespace underlay
