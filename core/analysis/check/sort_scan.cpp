// Compiled for speed: it runs for every value.
#include "analysis/check/sort_scan.hpp"

namespace underlay::check {
namespace {

/// 32 MB of bits. Later rows are tested by their first key alone.
constexpr uint64_t kMaxTiedRows = 1 << 28;

}  // namespace

bool SortScan::beginKey(const SortingColumn& key, const SchemaNode& column, bool isLast) {
  ++keysBegun_;
  key_ = key;
  order_ = orderOf(column);
  maxDefinition_ = column.maxDefinition;
  isLast_ = isLast;
  row_ = 0;
  active_ &= order_ != Order::None && column.maxRepetition == 0;
  return active_;
}

std::partial_ordering SortScan::orderOfRows(const std::optional<Bytes>& before,
                                            const std::optional<Bytes>& value) const {
  if (before && value) return key_.descending ? compare(order_, *value, *before) : compare(order_, *before, *value);
  return key_.nullsFirst ? before.has_value() <=> value.has_value() : value.has_value() <=> before.has_value();
}

std::optional<uint64_t> SortScan::firstDisorder(const DecodedPage& page) {
  if (!active_ || page.slots == 0) return std::nullopt;
  const bool isFirst = keysBegun_ == 1;
  if (isFirst && !isLast_) tied_.resize(std::min(row_ + page.slots, kMaxTiedRows));
  std::optional<Bytes> before = carried_;
  for (uint32_t slot = 0, next = 0; slot < page.slots; ++slot, ++row_) {
    const bool present = page.definition.data == nullptr || page.definition.data[slot] == maxDefinition_;
    const std::optional<Bytes> value = present ? std::optional(page.values[next++]) : std::nullopt;
    const bool isRecorded = row_ < tied_.size();
    if (row_ > 0 && (isFirst || (isRecorded && tied_[row_]))) {
      const std::partial_ordering order = orderOfRows(before, value);
      if (order > 0) {
        giveUp();
        return row_;
      }
      if (isRecorded) tied_[row_] = order == 0;
    }
    before = value;
  }
  carried_ = before ? std::optional(std::vector(before->begin(), before->end())) : std::nullopt;
  return std::nullopt;
}

}  // namespace underlay::check
