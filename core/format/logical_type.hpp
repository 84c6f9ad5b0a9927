#pragma once

#include <string>

#include "bytes/cursor.hpp"
#include "format/enums.hpp"

namespace underlay {

/// Numbered as the members of Thrift's LogicalType. A number without a name is a type newer than we are.
enum class Logical : int32_t {
  /// Only a converted type says this.
  MapKeyValue = -1,
  None = 0,
  String,
  Map,
  List,
  Enum,
  Decimal,
  Date,
  Time,
  Timestamp,
  Interval,
  Integer,
  Null,
  Json,
  Bson,
  Uuid,
  Float16,
  Variant,
  Geometry,
  Geography,
  File,
};

struct LogicalType {
  Logical kind = Logical::None;
  int32_t precision = 0;
  int32_t scale = 0;
  int32_t bitWidth = 0;
  bool isSigned = true;
  bool utc = false;
  TimeUnit unit = TimeUnit::Millis;
  int32_t edgeAlgorithm = 0;
  std::string_view crs = {};

  bool operator==(const LogicalType&) const = default;
};

LogicalType readLogicalType(Cursor& cursor);
LogicalType fromConvertedType(int32_t converted, int32_t precision, int32_t scale);
/// "DECIMAL(9, 2)", "TIMESTAMP(MICROS, UTC)"; empty for none.
std::string nameOf(const LogicalType& type);
/// Whether the specification lets this logical type annotate a column of that physical type.
bool canAnnotate(const LogicalType& type, PhysicalType physical, int32_t typeLength);

}  // namespace underlay
