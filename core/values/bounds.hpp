#pragma once

#include "format/page_index.hpp"
#include "values/order.hpp"

// What statistics can be trusted to say, given the column's order and the writer's known bugs. Pruning, `check` and the
// views all ask here, so they agree. Each `why…` is a clause for people, and is empty when nothing is unreliable.
namespace underlay {

struct Bounds {
  /// Each has its column's width and is not NaN. NaN values may lie outside them.
  std::optional<Bytes> min;
  std::optional<Bytes> max;
  std::optional<uint64_t> nulls;
  std::optional<uint64_t> nans;
  /// Whether they come from the deprecated fields `min` and `max`.
  bool deprecated = false;
  /// Why bounds that are stored are ignored.
  std::string_view whyUnreliable = {};
};

/// Whether a bound can be compared with the column's values. Bounds of bytes may be cut short.
bool hasRightSize(const SchemaNode& column, Bytes bound);

/// Why readers that know the format's history ignore these bounds. When the minimum is the maximum (`isOneValue`), it
/// does not matter how the writer compared.
std::string_view whyOrderIsUnreliable(const File& file, const SchemaNode& column, bool deprecated,
                                      bool isOneValue = false);
/// The known bug of the file's writer that may have made these bounds false, or null. `chunk` is null for the bounds
/// of a page.
const KnownBug* bugInBounds(const File& file, const SchemaNode& column, const Chunk* chunk);
/// The same for a stated null count.
const KnownBug* bugInNullCount(const File& file, const SchemaNode& column, uint64_t count);
/// Why a stated null count may be false.
std::string_view whyNullCountIsUnreliable(const File& file, const SchemaNode& column, uint64_t count);
bool miscountsVersion2Pages(const File& file);
/// Why a ColumnIndex of a chunk with `pageCount` data pages must not be used.
std::string_view whyIndexIsUnreliable(const SchemaNode& column, const ColumnIndex& index, size_t pageCount);
bool hasEntryForEachPage(const ColumnIndex& index, size_t pageCount);

/// The stored bounds and counts, trusted or not, for display.
Bounds storedBounds(const Statistics& statistics);
/// Of `chunk`, or of a page's header if that is null.
Bounds trustedBounds(const File& file, const SchemaNode& column, const Statistics& statistics, const Chunk* chunk);
/// Of one page, in an index that is reliable. A page of nulls has no bounds.
Bounds trustedBounds(const File& file, const SchemaNode& column, const ColumnIndex& index, size_t page);

}  // namespace underlay
