#pragma once

#include <cstdint>

namespace underlay {

/// `digits` times 10 to the power `exponent`.
struct ShortestDecimal {
  uint64_t digits = 0;
  int exponent = 0;
};

/// The magnitude of a finite value, in the fewest digits that read back as the same.
ShortestDecimal shortestDecimal(float value);
ShortestDecimal shortestDecimal(double value);

}  // namespace underlay
