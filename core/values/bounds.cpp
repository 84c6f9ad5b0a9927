#include "values/bounds.hpp"

#include "format/chunk_extent.hpp"

namespace underlay {
namespace {

std::optional<uint64_t> countOf(std::optional<int64_t> stored) {
  return stored && *stored >= 0 ? std::optional<uint64_t>(*stored) : std::nullopt;
}

/// Before release 4, Arrow's writer gave itself a name and version of its own.
bool isByArrowBefore(const File& file, int release) {
  return file.writer().name() == "parquet-cpp" || file.writer().isOlder("parquet-cpp-arrow", {release, 0, 0});
}

bool isByPolars(const File& file) { return file.writer().name().starts_with("polars"); }

/// It states no version, so what any of its releases did counts.
std::string_view whyPolarsIsUnreliable(const SchemaNode& column, Order order, bool ofChunk) {
  if (order == Order::Lexical && column.valueWidth() == 16 && column.meaning() == Logical::None) {
    return "Polars stores 128-bit integers little-endian, but their bounds big-endian";
  }
  if ((order == Order::UInt32 || order == Order::UInt64) && column.logical.bitWidth >= 32) {
    return "Polars compares unsigned bounds as if they had a sign";
  }
  if (ofChunk && (order == Order::Decimal || order == Order::Float16)) {
    return "Polars merges the bounds of this type's pages as if they had no sign";
  }
  return isFloating(order) ? "Polars leaves values that lie near a NaN out of its bounds" : "";
}

Bounds trusted(const File& file, const SchemaNode& column, Bounds bounds, const Chunk* chunk) {
  if (bounds.nulls && !whyNullCountIsUnreliable(file, column, *bounds.nulls).empty()) bounds.nulls.reset();
  if (!bounds.min && !bounds.max) return bounds;
  const bool isOneValue = bounds.min && bounds.max && std::ranges::equal(*bounds.min, *bounds.max);
  bounds.whyUnreliable = whyOrderIsUnreliable(file, column, bounds.deprecated, isOneValue);
  if (bounds.whyUnreliable.empty()) bounds.whyUnreliable = whyWriterIsUnreliable(file, column, chunk);
  const bool bothInDoubt = !bounds.whyUnreliable.empty();
  const Order order = orderOf(column);
  for (std::optional<Bytes>* bound : {&bounds.min, &bounds.max}) {
    if (bothInDoubt || !*bound) {
      bound->reset();
    } else if (!hasRightSize(column, **bound)) {
      bounds.whyUnreliable = "a bound has the wrong size for the column's type";
      bound->reset();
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
  const bool isBinary =
      column.physical() == PhysicalType::ByteArray || column.physical() == PhysicalType::FixedLenByteArray;
  const bool isSigned = !isBinary && order != Order::UInt32 && order != Order::UInt64 && order != Order::Int96;
  const Writer& writer = file.writer();
  if (order == Order::None) return "the column's type has no order";
  if (isBinary && (writer.name().empty() || writer.isOlder("parquet-mr", {1, 8, 0}))) {
    return "parquet-mr before 1.8 wrote corrupt bounds for byte arrays, and this file may be its work";
  }
  if (deprecated) {
    return isSigned || (isOneValue && order != Order::Int96)
               ? ""
               : "the deprecated bounds were found by signed comparison, which is wrong for this type";
  }
  switch (file.footer().orderOf(column.firstColumn)) {
    case ColumnOrder::Absent: return "the footer has no column_orders, so its bounds have no defined meaning";
    case ColumnOrder::TypeDefined:
      if (order == Order::Int96) return "INT96 has no defined order";
      if (!isSigned && !isOneValue &&
          (writer.isOlder("parquet-mr", {1, 10, 0}) || writer.isOlder("parquet-cpp", {1, 3, 0}))) {
        return "this version of the writer compared every type as signed";
      }
      return "";
    case ColumnOrder::Ieee754Total: return isFloating(order) ? "" : "the column's order is one for floats";
    case ColumnOrder::Int96Timestamp: return order == Order::Int96 ? "" : "the column's order is one for INT96";
    default: return "the column's order is one that we do not know";
  }
}

std::string_view whyWriterIsUnreliable(const File& file, const SchemaNode& column, const Chunk* chunk) {
  const Order order = orderOf(column);
  if (isByPolars(file)) return whyPolarsIsUnreliable(column, order, chunk != nullptr);
  if (order == Order::Decimal && isByArrowBefore(file, 4)) {
    return "pyarrow before 4 compared a decimal's bytes as if each had a sign";
  }
  if (chunk == nullptr || (chunk->encodings & kDictionaryEncodings) == 0) return "";
  if (column.physical() == PhysicalType::ByteArray && isByArrowBefore(file, 11) && !isByArrowBefore(file, 6)) {
    return "pyarrow 6 to 10 took a categorical's bounds from its first batch alone";
  }
  if (file.writer().name().starts_with("fastparquet")) {
    return "fastparquet takes a categorical's bounds from the order of its categories";
  }
  return "";
}

std::string_view whyNullCountIsUnreliable(const File& file, const SchemaNode& column, uint64_t count) {
  if (count == 0) {
    const bool mayHideNulls = column.physical() == PhysicalType::ByteArray && column.maxDefinition > 0;
    return mayHideNulls && isByArrowBefore(file, 6) ? "pyarrow before 6 counted no null in a categorical" : "";
  }
  if (isByPolars(file)) return "Polars may repeat a chunk's null count on each of its pages, and add those up";
  if (file.writer().name() == "duckdb" && column.maxDefinition > 1) return "DuckDB counts some nested nulls twice";
  return "";
}

bool miscountsVersion2Pages(const File& file) { return isByArrowBefore(file, 12); }

std::string_view whyFilterIsUnreliable(const File& file, const SchemaNode& column) {
  if (column.physical() == PhysicalType::Boolean || column.physical() == PhysicalType::Int96) {
    return "writers do not agree on this type's hash";
  }
  if (file.writer().name() == "parquet-rs" && column.meaning() == Logical::Integer && column.logical.bitWidth < 32) {
    return "parquet-rs has written filters of 8- and 16-bit integers that miss values";
  }
  return "";
}

bool countsOnlySuffixes(const File& file, const Chunk& chunk) {
  return (chunk.encodings & bitOf(Encoding::DeltaByteArray)) != 0 && file.writer().name().starts_with("parquet-cpp");
}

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
