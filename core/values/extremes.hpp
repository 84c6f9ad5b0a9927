#pragma once

#include "values/order.hpp"

namespace underlay {

/// The least and greatest values of a batch, leaving NaN out. They point into the batch.
struct Extremes {
  std::optional<Bytes> min;
  std::optional<Bytes> max;
  uint32_t nans = 0;
};
Extremes extremesOf(Order order, const Batch& values);

}  // namespace underlay
