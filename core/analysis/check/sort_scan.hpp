#pragma once

#include "encoding/page_decoder.hpp"
#include "values/order.hpp"

namespace underlay::check {

/// Tests a row group's sorting_columns one key at a time, in their order. A later key only orders the rows that the
/// earlier ones leave tied, so a bit for each row carries over.
class SortScan {
 public:
  /// Whether this key can be checked: its values have an order, and the rows were sorted by every earlier key.
  bool beginKey(const SortingColumn& key, const SchemaNode& column, bool isLast);
  /// Takes the key's next page, and gives its first row that is out of order, counted in the row group.
  std::optional<uint64_t> firstDisorder(const DecodedPage& page);
  /// Ends the test, as when a page cannot be read.
  void giveUp() { active_ = false; }

 private:
  std::partial_ordering orderOfRows(const std::optional<Bytes>& before, const std::optional<Bytes>& value) const;

  bool active_ = true;
  uint32_t keysBegun_ = 0;
  SortingColumn key_;
  Order order_ = Order::None;
  uint8_t maxDefinition_ = 0;
  bool isLast_ = false;
  uint64_t row_ = 0;
  /// The last row of the page before; unset for a null.
  std::optional<std::vector<uint8_t>> carried_;
  /// Whether each row equals the row before it in all keys so far.
  std::vector<bool> tied_;
};

}  // namespace underlay::check
