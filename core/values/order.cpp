// Compiled for speed: it runs for every value.
#include "values/order.hpp"

#include <bit>
#include <cmath>

#include "values/scalar_text.hpp"

namespace underlay {
namespace {

std::strong_ordering compareLexically(Bytes a, Bytes b) {
  // Most pairs differ within eight bytes, and memcmp is a plain loop in WebAssembly.
  if (a.size() >= 8 && b.size() >= 8) {
    const auto order = std::byteswap(load<uint64_t>(a.data())) <=> std::byteswap(load<uint64_t>(b.data()));
    if (order != 0) return order;
  }
  return asText(a) <=> asText(b);
}

std::strong_ordering compareDecimals(Bytes a, Bytes b) {
  const auto signOf = [](Bytes value) -> uint8_t { return !value.empty() && value[0] >= 0x80 ? 0xff : 0; };
  if (signOf(a) != signOf(b)) return signOf(b) <=> signOf(a);
  for (size_t left = std::max(a.size(), b.size()); left > 0; --left) {
    const uint8_t ofA = left <= a.size() ? a[a.size() - left] : signOf(a);
    const uint8_t ofB = left <= b.size() ? b[b.size() - left] : signOf(b);
    if (ofA != ofB) return ofA <=> ofB;
  }
  return std::strong_ordering::equal;
}

template <class T>
std::partial_ordering compareAs(Bytes a, Bytes b) {
  return load<T>(a.data()) <=> load<T>(b.data());
}

}  // namespace

Order orderOf(const SchemaNode& column) {
  const Logical meaning = column.meaning();
  const bool isUnknown = meaning < Logical::None || meaning >= Logical::Variant;
  if (isUnknown || meaning == Logical::Interval || meaning != column.logical.kind) return Order::None;
  const bool isUnsigned = meaning == Logical::Integer && !column.logical.isSigned;
  switch (column.physical()) {
    case PhysicalType::Boolean: return Order::Boolean;
    case PhysicalType::Int32: return isUnsigned ? Order::UInt32 : Order::Int32;
    case PhysicalType::Int64: return isUnsigned ? Order::UInt64 : Order::Int64;
    case PhysicalType::Int96: return Order::Int96;
    case PhysicalType::Float: return Order::Float;
    case PhysicalType::Double: return Order::Double;
    case PhysicalType::ByteArray:
    case PhysicalType::FixedLenByteArray:
      if (meaning == Logical::Timestamp) return Order::WideInteger;
      if (meaning == Logical::Float16) return Order::Float16;
      return meaning == Logical::Decimal ? Order::Decimal : Order::Lexical;
    default: return Order::None;
  }
}

double floatingValue(Order order, Bytes value) {
  if (order == Order::Float16) return halfToFloat(load<uint16_t>(value.data()));
  return order == Order::Float ? load<float>(value.data()) : load<double>(value.data());
}

__int128_t wideValue(Bytes value) {
  return __int128_t{load<int32_t>(value.data() + 8)} << 64 | load<uint64_t>(value.data());
}

bool isNan(Order order, Bytes value) { return isFloating(order) && std::isnan(floatingValue(order, value)); }

std::partial_ordering compare(Order order, Bytes a, Bytes b) {
  switch (order) {
    case Order::Boolean: return (a[0] != 0) <=> (b[0] != 0);
    case Order::Int32: return compareAs<int32_t>(a, b);
    case Order::Int64: return compareAs<int64_t>(a, b);
    case Order::UInt32: return compareAs<uint32_t>(a, b);
    case Order::UInt64: return compareAs<uint64_t>(a, b);
    case Order::Float16:
    case Order::Float:
    case Order::Double: return floatingValue(order, a) <=> floatingValue(order, b);
    case Order::Lexical: return compareLexically(a, b);
    case Order::Decimal: return compareDecimals(a, b);
    case Order::WideInteger: return wideValue(a) <=> wideValue(b);
    case Order::Int96: {
      const std::partial_ordering byDay = compareAs<int32_t>(a.subspan(8), b.subspan(8));
      return byDay != 0 ? byDay : compareAs<int64_t>(a, b);
    }
    default: return std::partial_ordering::unordered;
  }
}

}  // namespace underlay
