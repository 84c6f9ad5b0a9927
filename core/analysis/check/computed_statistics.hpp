#pragma once

#include <optional>
#include <vector>

#include "values/order.hpp"

namespace underlay::check {

/// The statistics of some pages, computed from their values.
struct ComputedStatistics {
  uint64_t slots = 0;
  /// Entries that are not null.
  uint64_t values = 0;
  /// Nulls by the narrowest count. In a list, writers differ on whether empty and null lists count too.
  uint64_t fewestNulls = 0;
  uint64_t nans = 0;
  std::optional<Bytes> min;
  std::optional<Bytes> max;
  /// False when some values were not seen: the true extremes may then lie further out, and only `slots` is a full
  /// count.
  bool whole = true;

  uint64_t nulls() const { return slots - values; }
  bool allowsNullCount(uint64_t count) const { return count >= fewestNulls && count <= nulls(); }
};

/// Adds up pages, and keeps copies of the extremes.
class RunningStatistics {
 public:
  void add(Order order, const ComputedStatistics& page) {
    total.slots += page.slots;
    total.values += page.values;
    total.fewestNulls += page.fewestNulls;
    total.nans += page.nans;
    if (page.min && (!total.min || compare(order, *page.min, *total.min) < 0)) total.min = keep(*page.min, min_);
    if (page.max && (!total.max || compare(order, *page.max, *total.max) > 0)) total.max = keep(*page.max, max_);
  }

  ComputedStatistics total;

 private:
  static Bytes keep(Bytes value, std::vector<uint8_t>& storage) {
    storage.assign(value.begin(), value.end());
    return storage;
  }

  std::vector<uint8_t> min_;
  std::vector<uint8_t> max_;
};

}  // namespace underlay::check
