#pragma once

#include "format/schema.hpp"

// Iceberg's partition transforms. Values are PLAIN, in the type that TableSchema gives their column.
namespace underlay::table {

struct Transform {
  /// "void" is Unknown too, since it says nothing of the values.
  enum class Kind : uint8_t { Identity, Truncate, Bucket, Year, Month, Day, Hour, Unknown };

  Kind kind = Kind::Unknown;
  /// The number in brackets.
  uint32_t width = 0;

  bool keepsType() const { return kind <= Kind::Truncate; }
};

Transform parseTransform(std::string_view text);

using OpenRange = std::pair<std::optional<std::vector<uint8_t>>, std::optional<std::vector<uint8_t>>>;
/// Bounds on the values that give `result`. A bucket has none.
OpenRange sourceRange(Transform transform, const SchemaNode& column, Bytes result);
uint32_t bucketOf(const SchemaNode& column, Bytes value, uint32_t buckets);
/// Of an integer, a decimal, a date or a timestamp, in its own units. Nothing if the sum does not fit.
std::optional<std::vector<uint8_t>> plus(const SchemaNode& column, Bytes value, int64_t units);

}  // namespace underlay::table
