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
};

Order orderOf(const SchemaNode& column);
inline bool isFloating(Order order) { return order >= Order::Float16 && order <= Order::Double; }

// Values must have their column's width.

/// Of a floating order; exact for all three widths.
double floatingValue(Order order, Bytes value);
bool isNan(Order order, Bytes value);
/// Unordered when either is NaN or the order is None; -0 equals +0.
std::partial_ordering compare(Order order, Bytes a, Bytes b);

}  // namespace underlay
