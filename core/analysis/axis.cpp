#include "analysis/axis.hpp"

#include <cmath>

namespace underlay {
double numberOf(Order order, Bytes value) {
  constexpr double kNanosInDay = 86'400e9;
  switch (order) {
    case Order::Int32: return load<int32_t>(value.data());
    case Order::Int64: return static_cast<double>(load<int64_t>(value.data()));
    case Order::UInt32:
    case Order::UInt64:
    case Order::Boolean: return static_cast<double>(loadUnsigned(value));
    case Order::Int96: return load<int32_t>(&value[8]) + static_cast<double>(load<int64_t>(value.data())) / kNanosInDay;
    case Order::WideInteger: return static_cast<double>(wideValue(value));
    case Order::Decimal: {
      double number = value[0] >= 0x80 ? -1 : 0;
      for (const uint8_t byte : value) number = number * 256 + byte;
      return number;
    }
    default: return isFloating(order) ? floatingValue(order, value) : NAN;
  }
}

Axis::Axis(Order order, std::vector<Bytes> values) : order_(order), values_(std::move(values)) {
  std::ranges::sort(values_, [order](Bytes a, Bytes b) { return compare(order, a, b) < 0; });
  const auto repeats = std::ranges::unique(values_, [order](Bytes a, Bytes b) { return compare(order, a, b) == 0; });
  values_.erase(repeats.begin(), repeats.end());
  toScale_ = !empty() && std::isnormal(numberOf(order, highest()) - numberOf(order, lowest()));
}

double Axis::placeOf(Bytes value) const {
  if (toScale_) {
    const double low = numberOf(order_, lowest());
    return (numberOf(order_, value) - low) / (numberOf(order_, highest()) - low);
  }
  const auto rank =
      std::ranges::partition_point(values_, [&](Bytes each) { return compare(order_, each, value) < 0; }) -
      values_.begin();
  return values_.size() == 1 ? 0.5 : static_cast<double>(rank) / static_cast<double>(values_.size() - 1);
}

}  // namespace underlay
