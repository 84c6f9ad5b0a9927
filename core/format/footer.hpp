#pragma once

#include "format/encryption.hpp"
#include "format/schema.hpp"

namespace underlay {

struct KeyValue {
  std::string_view key;
  std::optional<std::string_view> value;
};

struct SortingColumn {
  int32_t column = 0;
  bool descending = false;
  bool nullsFirst = false;
};

/// Numbered as the members of the Thrift union.
enum class ColumnOrder : int32_t { Absent, TypeDefined, Ieee754Total, Int96Timestamp };

struct RowGroup {
  /// Its struct, in the footer's space.
  Span span;
  /// Into Footer::chunkStarts.
  uint32_t firstChunk = 0;
  uint32_t chunkCount = 0;
  uint64_t firstRow = 0;
  uint64_t numRows = 0;
  int64_t totalByteSize = 0;
  std::vector<SortingColumn> sortingColumns;
};

/// FileMetaData after one skim. Chunks are most of a footer, so only their starts are kept; see readChunk.
struct Footer {
  /// The struct's bytes, and for a plaintext footer whatever follows it before the trailer.
  CachedBytes cached;
  /// Empty for the file's own space.
  std::string space;
  /// Where the struct ends; 0 when a fault cut the skim short.
  uint64_t end = 0;

  int32_t version = 0;
  /// As stated. File::numRows() adds up the row groups instead.
  int64_t statedRows = 0;
  std::vector<SchemaElement> schema;
  std::vector<RowGroup> rowGroups;
  /// Relative to the start of `cached`.
  std::vector<uint32_t> chunkStarts;
  std::vector<KeyValue> keyValues;
  std::optional<std::string_view> createdBy;
  std::vector<ColumnOrder> columnOrders;
  std::optional<EncryptionAlgorithm> encryption;
  Bytes signingKeyMetadata;

  ColumnOrder orderOf(uint32_t column) const {
    return column < columnOrders.size() ? columnOrders[column] : ColumnOrder::Absent;
  }
  /// Of the first entry with this key. An entry without a value gives an empty one.
  std::optional<std::string_view> valueOf(std::string_view key) const {
    const auto found = std::ranges::find(keyValues, key, &KeyValue::key);
    return found == keyValues.end() ? std::nullopt : std::optional(found->value.value_or(""));
  }
};

/// Fills `footer` from its `cached` bytes. On a Fault, what was decoded before it stays.
void skimFooter(Footer& footer);

}  // namespace underlay
