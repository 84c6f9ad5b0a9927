#pragma once

#include "analysis/check/computed_statistics.hpp"
#include "encoding/page_decoder.hpp"

// The loops over a page's values.
namespace underlay::check {

/// Picks out the dictionary entries that a page uses, so that each is examined once however often it occurs.
class UsedEntries {
 public:
  /// The page's values, without repeats if it is dictionary-encoded. They last until the next call.
  const Batch& of(const DecodedPage& page) [[clang::lifetimebound]];

 private:
  /// For each entry, the latest page that used it.
  std::vector<uint32_t> lastUse_;
  uint32_t pages_ = 0;
  Batch used_;
};

ComputedStatistics computeStatistics(const SchemaNode& column, Order order, const DecodedPage& page, UsedEntries& used);

/// `plain` says that the values lie in order in one piece of memory.
std::optional<Bytes> firstInvalidUtf8(const Batch& values, bool plain);

bool bloomAdmits(Bytes bitset, Bytes value);
/// NaN is passed over, as no reader probes for it.
std::optional<Bytes> firstBloomMiss(Bytes bitset, Order order, const Batch& values);

/// The place of the first value with these bytes, which must occur, as the number of rows begun up to and with it.
uint32_t rowsThrough(const DecodedPage& page, uint8_t maxDefinition, Bytes value);

}  // namespace underlay::check
