// Compiled for speed: it runs for every float that is written as text.
#include "text/shortest_decimal.hpp"

// fmt's Dragonbox is in the module already, where std::to_chars would add Ryu's tables.
#include "text/fmt_implementation.hpp"

namespace underlay {

ShortestDecimal shortestDecimal(float value) {
  const auto decimal = fmt::detail::dragonbox::to_decimal(value);
  return {decimal.significand, decimal.exponent};
}

ShortestDecimal shortestDecimal(double value) {
  const auto decimal = fmt::detail::dragonbox::to_decimal(value);
  return {decimal.significand, decimal.exponent};
}

}  // namespace underlay
