#pragma once

#include <array>

#include "encoding/page_decoder.hpp"

namespace underlay::check {

/// The innermost group that holds both a column and the next; null if that is the root, or can hold no null or list.
const SchemaNode* groupSharedWithNext(const Schema& schema, uint32_t column);

/// Follows one chunk's levels from page to page.
class LevelScan {
 public:
  LevelScan(const Schema& schema, uint32_t column);

  /// The first entry of the page that continues a list which does not exist.
  std::optional<uint32_t> firstImpossible(const DecodedPage& page);
  /// After a page that could not be read, anything may follow.
  void lostPlace() { previousDefinition_ = UINT8_MAX; }

  /// Digests of the nulls and lists of the groups that it shares with the column before, and with the one after.
  /// Neighbours must arrive at the same, and so can be compared without being read side by side.
  std::array<uint64_t, 2> shapes{};

 private:
  std::array<const SchemaNode*, 2> shared_;
  /// By repetition level: the definition level at which that list has an element.
  std::vector<uint8_t> elementLevels_;
  uint8_t previousDefinition_ = 0;
};

}  // namespace underlay::check
