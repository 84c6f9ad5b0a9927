#pragma once

#include "format/page_index.hpp"
#include "values/order.hpp"

// What statistics can be trusted to say, given the column's order and the writers' known faults.
namespace underlay {

struct Bounds {
  /// Each has its column's width and is not NaN. NaN values may lie outside them.
  std::optional<Bytes> min;
  std::optional<Bytes> max;
  std::optional<uint64_t> nulls;
  std::optional<uint64_t> nans;
  /// Whether they come from the deprecated fields `min` and `max`.
  bool deprecated = false;
  /// Why bounds that are stored were set aside, as a clause; empty otherwise.
  std::string_view doubt = {};
};

/// Of a chunk or a page header.
Bounds trustedBounds(const File& file, const SchemaNode& column, const Statistics& statistics);
/// The stored bounds and counts, trusted or not, for display.
Bounds storedBounds(const Statistics& statistics);

/// Why a ColumnIndex of a chunk with `pageCount` data pages must not be used, as a clause; empty when it may be.
std::string_view doubtAbout(const SchemaNode& column, const ColumnIndex& index, size_t pageCount);
/// Of one page, in an index that is not in doubt. A page of nulls has no bounds.
Bounds trustedBounds(const File& file, const SchemaNode& column, const ColumnIndex& index, size_t page);

}  // namespace underlay
