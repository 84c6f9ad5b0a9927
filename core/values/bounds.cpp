#include "values/bounds.hpp"

#include "format/chunk_extent.hpp"

namespace underlay {
namespace {

std::optional<uint64_t> countOf(std::optional<int64_t> stored) {
  return stored && *stored >= 0 ? std::optional<uint64_t>(*stored) : std::nullopt;
}

std::string_view effectOf(const KnownBug* bug) { return bug != nullptr ? bug->effect : ""; }

bool isBinary(const SchemaNode& column) {
  return column.physical() == PhysicalType::ByteArray || column.physical() == PhysicalType::FixedLenByteArray;
}

/// Whether a chunk's bound is right although its pages' bounds were merged with the sign bit misread. Such a merge
/// prefers the wrong half of the type's range, so if the bound lies in the other half, every page's bound did.
bool survivesMerge(const KnownBug& bug, Order order, Bytes bound, bool isMinimum) {
  if (bug.id == WriterBug::UnsignedMerge) return (bound.back() < 0x80) == isMinimum;
  return bug.id == WriterBug::DecimalMerge && order == Order::Decimal && (bound.front() >= 0x80) == isMinimum;
}

Bounds trusted(const File& file, const SchemaNode& column, Bounds bounds, const Chunk* chunk) {
  if (bounds.nulls && !whyNullCountIsUnreliable(file, column, *bounds.nulls).empty()) bounds.nulls.reset();
  if (!bounds.min && !bounds.max) return bounds;
  const bool isOneValue = bounds.min && bounds.max && std::ranges::equal(*bounds.min, *bounds.max);
  bounds.whyUnreliable = whyOrderIsUnreliable(file, column, bounds.deprecated, isOneValue);
  const bool isOrderUnreliable = !bounds.whyUnreliable.empty();
  const KnownBug* bug = bugInBounds(file, column, chunk);
  // This writer compares nothing, so the rule on deprecated bounds is not what is wrong with them.
  if (bug != nullptr && bug->id == WriterBug::CategoryOrderBounds) bounds.whyUnreliable = bug->effect;
  const Order order = orderOf(column);
  for (std::optional<Bytes>* bound : {&bounds.min, &bounds.max}) {
    if (isOrderUnreliable || !*bound) {
      bound->reset();
    } else if (!hasRightSize(column, **bound)) {
      bounds.whyUnreliable = "a bound has the wrong size for the column's type";
      bound->reset();
    } else if (bug != nullptr && !survivesMerge(*bug, order, **bound, bound == &bounds.min)) {
      bounds.whyUnreliable = bug->effect;
      bound->reset();
    } else if (isNarrowInteger(column) &&
               narrowed(column.logical, load<int32_t>((*bound)->data())) != load<int32_t>((*bound)->data())) {
      // Such a value is read by its low bits, so it may lie on either side of the other bound.
      bounds.whyUnreliable = "a bound does not fit the column's type";
      bounds.min = bounds.max = std::nullopt;
    } else if (isNan(order, **bound)) {
      bounds.whyUnreliable = "a bound is NaN";
      bound->reset();
    }
  }
  if (bounds.min && bounds.max && compare(order, *bounds.min, *bounds.max) > 0) {
    bounds.min = bounds.max = std::nullopt;
    bounds.whyUnreliable = "the minimum is above the maximum";
  }
  return bounds;
}

}  // namespace

bool hasRightSize(const SchemaNode& column, Bytes bound) {
  const uint32_t width = column.valueWidth();
  return (width != 0 ? bound.size() == width : !bound.empty()) || orderOf(column) == Order::Lexical;
}

std::string_view whyOrderIsUnreliable(const File& file, const SchemaNode& column, bool deprecated, bool isOneValue) {
  const Order order = orderOf(column);
  const bool isSigned = !isBinary(column) && order != Order::UInt32 && order != Order::UInt64 && order != Order::Int96;
  if (order == Order::None) return "the column's type has no order";
  if (deprecated) {
    const KnownBug* corrupt = file.writer().bug(WriterBug::CorruptBinaryBounds);
    if (corrupt != nullptr && isBinary(column)) return corrupt->effect;
    return isSigned || (isOneValue && order != Order::Int96)
               ? ""
               : "the deprecated bounds are defined by signed comparison, which does not suit this type";
  }
  switch (file.footer().orderOf(column.firstColumn)) {
    case ColumnOrder::Absent: return "the footer has no column_orders, so its bounds have no defined meaning";
    case ColumnOrder::TypeDefined:
      if (order == Order::Int96) return "INT96 has no defined order";
      return isSigned || isOneValue ? "" : effectOf(file.writer().bug(WriterBug::SignedBounds));
    case ColumnOrder::Ieee754Total: return isFloating(order) ? "" : "the column's order is one for floats";
    case ColumnOrder::Int96Timestamp: return order == Order::Int96 ? "" : "the column's order is one for INT96";
    default: return "the column's order is one that we do not know";
  }
}

const KnownBug* bugInBounds(const File& file, const SchemaNode& column, const Chunk* chunk) {
  using enum WriterBug;
  const Order order = orderOf(column);
  const bool ofChunk = chunk != nullptr;
  const bool hasDictionary = ofChunk && (chunk->encodings & kDictionaryEncodings) != 0;
  const std::pair<WriterBug, bool> candidates[] = {
      {Int128Bounds, order == Order::Lexical && column.valueWidth() == 16 && column.meaning() == Logical::None},
      // Old releases compared so within a page too, but that leaves a minimum above the maximum, which is noticed.
      {UnsignedMerge, ofChunk && (order == Order::UInt32 || order == Order::UInt64) && column.logical.bitWidth >= 32},
      {DecimalMerge, ofChunk && (order == Order::Decimal || order == Order::Float16)},
      {NanPageLeftOut, ofChunk && isFloating(order)},
      {NanInPageBounds, isFloating(order)},
      {SignedDecimalBytes, order == Order::Decimal},
      {FirstBatchBounds, hasDictionary && column.physical() == PhysicalType::ByteArray},
      {CategoryOrderBounds, hasDictionary},
  };
  for (const auto& [id, applies] : candidates) {
    if (applies && file.writer().has(id)) return file.writer().bug(id);
  }
  return nullptr;
}

const KnownBug* bugInNullCount(const File& file, const SchemaNode& column, uint64_t count) {
  const Writer& writer = file.writer();
  if (count == 0) {
    const bool mayHideNulls = column.physical() == PhysicalType::ByteArray && column.maxDefinition > 0;
    return mayHideNulls ? writer.bug(WriterBug::CategoricalNullCount) : nullptr;
  }
  if (writer.has(WriterBug::RepeatedNullCount)) return writer.bug(WriterBug::RepeatedNullCount);
  return column.maxDefinition > 1 ? writer.bug(WriterBug::NestedNullCount) : nullptr;
}

std::string_view whyNullCountIsUnreliable(const File& file, const SchemaNode& column, uint64_t count) {
  return effectOf(bugInNullCount(file, column, count));
}

bool miscountsVersion2Pages(const File& file) { return file.writer().has(WriterBug::Version2Counts); }

Bounds storedBounds(const Statistics& statistics) {
  const bool deprecated = !statistics.min && !statistics.max;
  return {deprecated ? statistics.oldMin : statistics.min, deprecated ? statistics.oldMax : statistics.max,
          countOf(statistics.nullCount), countOf(statistics.nanCount), deprecated};
}

Bounds trustedBounds(const File& file, const SchemaNode& column, const Statistics& statistics, const Chunk* chunk) {
  const Bounds bounds = trusted(file, column, storedBounds(statistics), chunk);
  if (bounds.min || bounds.max || bounds.deprecated) return bounds;
  Statistics older = statistics;
  older.min = older.max = std::nullopt;
  const Bounds fallback = trusted(file, column, storedBounds(older), chunk);
  return fallback.min || fallback.max ? fallback : bounds;
}

bool hasEntryForEachPage(const ColumnIndex& index, size_t pageCount) {
  const auto fitsIfPresent = [&](const std::vector<int64_t>& counts) {
    return counts.empty() || counts.size() == pageCount;
  };
  return index.nullPages.size() == pageCount && index.mins.size() == pageCount && index.maxes.size() == pageCount &&
         fitsIfPresent(index.nullCounts) && fitsIfPresent(index.nanCounts);
}

std::string_view whyIndexIsUnreliable(const SchemaNode& column, const ColumnIndex& index, size_t pageCount) {
  if (!hasEntryForEachPage(index, pageCount)) return "its lists do not have one entry a page";
  for (size_t page = 0; page < pageCount; ++page) {
    if (!index.nullPages[page]) continue;
    if (column.maxDefinition == 0) return "it calls a page all null, but the column cannot be null";
    if (!index.nullCounts.empty() && index.nullCounts[page] <= 0)
      return "it calls a page all null, but counts no null in it";
  }
  return "";
}

Bounds trustedBounds(const File& file, const SchemaNode& column, const ColumnIndex& index, size_t page) {
  Bounds bounds;
  if (!index.nullPages[page]) bounds = {index.mins[page], index.maxes[page]};
  if (!index.nullCounts.empty()) bounds.nulls = countOf(index.nullCounts[page]);
  if (!index.nanCounts.empty()) bounds.nans = countOf(index.nanCounts[page]);
  return trusted(file, column, bounds, nullptr);
}

}  // namespace underlay
