#pragma once

#include <compare>
#include <optional>

#include "encoding/batch.hpp"
#include "format/schema.hpp"

namespace underlay {

/// How the PLAIN values of a column compare.
enum class Order : uint8_t {
  /// Intervals, geometry, and types that we do not know.
  None,
  Boolean,
  Int32,
  Int64,
  UInt32,
  UInt64,
  Float16,
  Float,
  Double,
  /// Unsigned bytes, a prefix first.
  Lexical,
  /// Big-endian two's complement, of any lengths.
  Decimal,
  /// By day, then by nanosecond.
  Int96,
  /// Twelve bytes of little-endian two's complement: a TIMESTAMP on FIXED_LEN_BYTE_ARRAY(12).
  WideInteger,
};

Order orderOf(const SchemaNode& column);
inline bool isFloating(Order order) { return order >= Order::Float16 && order <= Order::Double; }

/// Whether the column is annotated as an integer of 8 or 16 bits, though each value is stored in 32.
inline bool isNarrowInteger(const SchemaNode& column) {
  return column.logical.bitWidth < 32 && column.logical.kind == Logical::Integer &&
         column.meaning() == Logical::Integer;
}
/// What a stored value of such a column means. Readers keep only its low bits, so -3 in a UINT8 column is 253.
inline int32_t narrowed(const LogicalType& type, int32_t stored) {
  const int spare = 32 - type.bitWidth;
  const uint32_t high = static_cast<uint32_t>(stored) << spare;
  return type.isSigned ? static_cast<int32_t>(high) >> spare : static_cast<int32_t>(high >> spare);
}

// Values must have their column's width.

/// Of a floating order; exact for all three widths.
double floatingValue(Order order, Bytes value);
/// Of the order WideInteger.
__int128_t wideValue(Bytes value);
bool isNan(Order order, Bytes value);
/// Unordered when either is NaN or the order is None; -0 equals +0.
std::partial_ordering compare(Order order, Bytes a, Bytes b);

}  // namespace underlay
