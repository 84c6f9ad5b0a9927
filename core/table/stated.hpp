#pragma once

#include "filter/condition.hpp"
#include "protocol/table.hpp"
#include "prune/verdict.hpp"
#include "table/fields.hpp"

// What a file's partition and its log entry say of its values.
namespace underlay::table {

using Value = std::vector<uint8_t>;

/// One claim about one of the table's leaves. Values are PLAIN, in its type. Bounds are widened to allow for how logs
/// round and cut them, and those that cannot be read are left out.
struct Stated {
  const Field* field = nullptr;
  /// For a partition: "day=2024-01-17". Empty for statistics.
  std::string partition = {};
  std::optional<Value> min = {};
  std::optional<Value> max = {};
  std::optional<uint64_t> nulls = {};
  std::optional<uint64_t> nans = {};
  bool isAllNull = false;
  /// For Iceberg's bucket transform: how many there are, and this file's.
  uint32_t buckets = 0;
  uint32_t bucket = 0;

  ValueSummary summary() const [[clang::lifetimebound]];
  /// Whether a value of `type` hashes to the file's bucket.
  bool isInBucket(const SchemaNode& type, Bytes value) const;
};

/// Partitions first. Throws "bad-partition-value" if one is no value of its column's type.
std::vector<Stated> statedOf(const TableSchema& table, const protocol::TableEntry& entry);
/// Of an identity partition whose column the table has. Nothing for null. Throws "bad-partition-value".
std::optional<Value> partitionValue(const TableSchema& table, const protocol::PartitionValue& partition);
/// As a row would have it.
std::string partitionJson(const TableSchema& table, const protocol::PartitionValue& partition);
/// Of a leaf that has one. Throws "unsupported-type".
Value defaultValue(const Field& leaf);

}  // namespace underlay::table
