#include "format/footer.hpp"

#include "bytes/limits.hpp"
#include "format/spec/footer.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

using thrift::Field;
using thrift::Wire;

/// Keeps row numbers exact in JavaScript.
constexpr uint64_t kMaxRows = 1ULL << 53;

template <class Read>
auto readStructs(Cursor& cursor, Read&& read) {
  const uint64_t start = cursor.position();
  const uint32_t count = thrift::openList(cursor, Wire::Struct);
  checkLimit("elements in a list of the footer", count, limits::kFooterListElements, cursor.since(start));
  std::vector<decltype(read(cursor))> items;
  // A count that is only claimed gets no more memory than a few times the bytes that are left.
  items.reserve(std::min<size_t>(count, cursor.remaining() / 32));
  while (items.size() < count) items.push_back(read(cursor));
  return items;
}

KeyValue readKeyValue(Cursor& cursor) {
  KeyValue out;
  thrift::readStruct(cursor, [&](Field field) {
    switch (field.key()) {
      case spec::kKeyValue["key"]: out.key = thrift::readString(cursor); break;
      case spec::kKeyValue["value"]: out.value = thrift::readString(cursor); break;
      default: return false;
    }
    return true;
  });
  return out;
}

SortingColumn readSortingColumn(Cursor& cursor) {
  SortingColumn out;
  thrift::readStruct(cursor, [&](Field field) {
    switch (field.key()) {
      case spec::kSortingColumn["column_idx"]: out.column = thrift::readAs<int32_t>(cursor); break;
      case spec::kSortingColumn["descending"]: out.descending = field.truth(); break;
      case spec::kSortingColumn["nulls_first"]: out.nullsFirst = field.truth(); break;
      default: return false;
    }
    return true;
  });
  return out;
}

ColumnOrder readColumnOrder(Cursor& cursor) { return static_cast<ColumnOrder>(thrift::readUnionId(cursor)); }

void skimRowGroup(Cursor& cursor, Footer& footer) {
  using spec::kRowGroup;
  RowGroup group;
  const uint64_t start = cursor.position();
  std::optional<int64_t> rows;
  thrift::readStruct(cursor, [&](Field field) {
    switch (field.key()) {
      case kRowGroup["columns"]:
        group.firstChunk = static_cast<uint32_t>(footer.chunkStarts.size());
        group.chunkCount = thrift::openList(cursor, Wire::Struct);
        for (uint32_t left = group.chunkCount; left > 0; --left) {
          footer.chunkStarts.push_back(static_cast<uint32_t>(cursor.position() - footer.cached.start));
          thrift::skip(cursor, Wire::Struct);
        }
        break;
      case kRowGroup["total_byte_size"]: group.totalByteSize = cursor.zigzag(); break;
      case kRowGroup["num_rows"]: rows = cursor.zigzag(); break;
      case kRowGroup["sorting_columns"]: group.sortingColumns = readStructs(cursor, readSortingColumn); break;
      default: return false;
    }
    return true;
  });
  group.span = cursor.since(start);
  if (!footer.rowGroups.empty()) group.firstRow = footer.rowGroups.back().firstRow + footer.rowGroups.back().numRows;
  if (!rows || *rows < 0 || group.firstRow + static_cast<uint64_t>(*rows) > kMaxRows) {
    throwDamaged("bad-row-group",
                 format("row group {}, at offset {}, {}", footer.rowGroups.size(), start,
                        rows ? format("claims {} rows", *rows) : "has no num_rows"),
                 group.span);
  }
  group.numRows = static_cast<uint64_t>(*rows);
  footer.rowGroups.push_back(std::move(group));
}

}  // namespace

void skimFooter(Footer& footer) {
  using spec::kFileMetaData;
  Cursor cursor = footer.cached.cursor();
  bool hasRowGroups = false;
  thrift::readStruct(cursor, [&](Field field) {
    switch (field.key()) {
      case kFileMetaData["version"]: footer.version = thrift::readAs<int32_t>(cursor); break;
      case kFileMetaData["schema"]: footer.schema = readStructs(cursor, readSchemaElement); break;
      case kFileMetaData["num_rows"]: footer.statedRows = cursor.zigzag(); break;
      case kFileMetaData["row_groups"]:
        hasRowGroups = true;
        footer.rowGroups.clear();
        for (uint32_t left = thrift::openList(cursor, Wire::Struct); left > 0; --left) {
          checkLimit("row groups", footer.rowGroups.size() + 1, limits::kFooterListElements);
          skimRowGroup(cursor, footer);
        }
        break;
      case kFileMetaData["key_value_metadata"]: footer.keyValues = readStructs(cursor, readKeyValue); break;
      case kFileMetaData["created_by"]: footer.createdBy = thrift::readString(cursor); break;
      case kFileMetaData["column_orders"]: footer.columnOrders = readStructs(cursor, readColumnOrder); break;
      case kFileMetaData["encryption_algorithm"]: footer.encryption = readEncryptionAlgorithm(cursor); break;
      case kFileMetaData["footer_signing_key_metadata"]: footer.signingKeyMetadata = thrift::readBinary(cursor); break;
      default: return false;
    }
    return true;
  });
  footer.end = cursor.position();
  if (footer.schema.empty() || !hasRowGroups) {
    throwDamaged(
        "missing-field",
        format("it ends at offset {} without {}", footer.end - 1, footer.schema.empty() ? "a schema" : "row_groups"),
        cursor.since(footer.cached.start));
  }
}

}  // namespace underlay
