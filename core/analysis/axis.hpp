#pragma once

#include "values/order.hpp"

namespace underlay {

/// A value on a linear scale, in its column's own units. NaN for bytes.
double numberOf(Order order, Bytes value);

/// Places values of one column between 0 and 1, for drawing: to scale if they are finite numbers, else by rank.
class Axis {
 public:
  /// The values are not NaN, and outlive it.
  Axis(Order order, std::vector<Bytes> values);

  bool empty() const { return values_.empty(); }
  bool toScale() const { return toScale_; }
  Bytes lowest() const [[clang::lifetimebound]] { return values_.front(); }
  Bytes highest() const [[clang::lifetimebound]] { return values_.back(); }
  /// The position of one of the values.
  double placeOf(Bytes value) const;

 private:
  Order order_;
  std::vector<Bytes> values_;
  bool toScale_ = false;
};

}  // namespace underlay
