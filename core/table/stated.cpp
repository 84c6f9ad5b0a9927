#include "table/stated.hpp"

#include <cmath>

#include "bytes/utf8.hpp"
#include "filter/comparisons.hpp"
#include "filter/conversion.hpp"
#include "json/string.hpp"
#include "table/transforms.hpp"
#include "text/format.hpp"
#include "text/hex_digits.hpp"
#include "values/scalar_text.hpp"
#include "values/value_text.hpp"

namespace underlay::table {
namespace {

/// A double holds this many decimal digits exactly.
constexpr int32_t kDigitsOfDouble = 15;

/// A value keeps the type that it was written in when its column is promoted, and only its length tells which that was.
std::optional<Value> readIcebergValue(const SchemaNode& column, const std::string& digits) {
  const std::optional<Value> bytes = bytesOfHex(digits);
  if (!bytes || comparisonOrder(column) == Order::Lexical) return bytes;
  SchemaNode written = column;
  if (column.meaning() == Logical::Decimal) {
    written.type = PhysicalType::ByteArray;
  } else if (bytes->size() == 4 && column.valueWidth() == 8) {
    written.type = column.type == PhysicalType::Double ? PhysicalType::Float : PhysicalType::Int32;
    written.logical = {column.meaning() == Logical::Timestamp ? Logical::Date : Logical::None};
  }
  if (bytes->empty() || (written.valueWidth() != 0 && bytes->size() != written.valueWidth())) return std::nullopt;
  if (column.type == PhysicalType::Boolean) return Value{static_cast<uint8_t>((*bytes)[0] != 0)};
  return convertValue(written, column, *bytes).value;
}

/// `outward` is -1 for a minimum and 1 for a maximum.
std::optional<Value> readDeltaBound(const TableSchema& table, const SchemaNode& column, std::string text, int outward) {
  const Logical meaning = column.meaning();
  if (comparisonOrder(column) == Order::Lexical) {
    if (!isText(column)) return std::nullopt;
    if (outward > 0 && text.size() >= table.cutStringsAt.value_or(UINT32_MAX)) {
      // Older Spark ends a cut maximum with U+FFFD, which is not the highest character.
      if (text.ends_with("\xef\xbf\xbd")) text.resize(text.size() - 3);
      text += '\xff';
    }
    return Value(text.begin(), text.end());
  }
  Literal literal = readValueText(column, text);
  if (meaning == Logical::Decimal && (literal.side != 0 || column.logical.precision > kDigitsOfDouble)) {
    // delta-rs writes a decimal's bounds by way of a double.
    constexpr double kError = 1e-15;
    const double near = std::strtod(text.c_str(), nullptr);
    const double beyond = near + outward * std::fabs(near) * kError;
    SchemaNode asDouble;
    asDouble.type = PhysicalType::Double;
    return convertValue(asDouble, column, std::bit_cast<std::array<uint8_t, 8>>(beyond)).value;
  }
  if (literal.side != 0) return std::nullopt;
  // Timestamps are cut to milliseconds.
  if (meaning == Logical::Timestamp && outward > 0) return plus(column, literal.value, 999);
  return std::move(literal.value);
}

std::optional<Value> readBound(const TableSchema& table, const SchemaNode& column,
                               const std::optional<std::string>& text, int outward) {
  if (!text || orderOf(column) == Order::None) return std::nullopt;
  try {
    std::optional<Value> value =
        table.isIceberg() ? readIcebergValue(column, *text) : readDeltaBound(table, column, *text, outward);
    if (value && isNan(orderOf(column), *value)) value.reset();
    return value;
  } catch (const Fault&) {
    return std::nullopt;
  }
}

Stated statedByLog(const TableSchema& table, const protocol::LoggedStatistics& logged, std::optional<uint64_t> rows) {
  const Field& field = table.leaf(logged.field);
  const SchemaNode& column = *field.node;
  Stated stated{.field = &field,
                .min = readBound(table, column, logged.min, -1),
                .max = readBound(table, column, logged.max, 1),
                .nulls = logged.nulls,
                .nans = logged.nans};
  // Iceberg's writers disagree on whether a field counts as null where the struct around it is.
  if (table.isIceberg() && column.parent->maxDefinition > 0) stated.nulls.reset();
  if (stated.min && stated.max && compare(orderOf(column), *stated.min, *stated.max) > 0) stated.min = stated.max = {};
  stated.isAllNull = rows > 0 && stated.nulls == rows && !stated.min && !stated.max;
  return stated;
}

[[noreturn]] void throwBadPartition(const protocol::PartitionValue& partition, const SchemaNode& column) {
  throwDamaged("bad-partition-value",
               compared("type", typeName(column), partition.value.value_or(""),
                        "the value '{actual}' of the partition {} is no {expected}", shortened(partition.name, 100)));
}

/// The value that a transform gave: one of its column's type, or else a 32-bit integer. Throws "bad-partition-value".
std::pair<SchemaNode, Value> transformedValue(const TableSchema& table, const protocol::PartitionValue& partition) {
  const Transform transform = parseTransform(partition.transform);
  SchemaNode type;
  type.type = PhysicalType::Int32;
  if (transform.kind == Transform::Kind::Day) type.logical.kind = Logical::Date;
  if (transform.kind == Transform::Kind::Unknown || (transform.keepsType() && !partition.field)) {
    type.type = PhysicalType::ByteArray;
  } else if (transform.keepsType()) {
    type = *table.leaf(*partition.field).node;
  }
  std::optional<Value> value;
  try {
    if (table.isIceberg()) {
      value = readIcebergValue(type, *partition.value);
    } else if (Literal literal = readValueText(type, *partition.value); literal.side == 0) {
      value = std::move(literal.value);
    }
  } catch (const Fault&) {
    value.reset();
  }
  if (!value || (type.valueWidth() != 0 && value->size() != type.valueWidth())) throwBadPartition(partition, type);
  return {type, *std::move(value)};
}

/// Iceberg counts years, months and hours from 1970, and names its folders as this does.
std::string partitionText(Transform transform, const SchemaNode& type, Bytes value) {
  using enum Transform::Kind;
  if (transform.kind != Year && transform.kind != Month && transform.kind != Hour)
    return displayValue(type, value, 100);
  const int64_t count = load<int32_t>(value.data());
  if (transform.kind == Year) return format("{}", 1970 + count);
  const int64_t inWhole = transform.kind == Month ? 12 : 24;
  const int64_t part = (count % inWhole + inWhole) % inWhole;
  const int64_t wholes = (count - part) / inWhole;
  if (transform.kind == Month) return format("{}-{:02}", 1970 + wholes, part + 1);
  std::string date;
  {
    Appender out(date);
    appendDate(out, wholes);
  }
  return format("{}-{:02}", date, part);
}

Stated statedByPartition(const TableSchema& table, const protocol::PartitionValue& partition, Transform transform) {
  Stated stated{.field = &table.leaf(*partition.field), .partition = shortened(partition.name, 100) + "="};
  if (!partition.value) {
    stated.partition += "null";
    stated.isAllNull = true;
    return stated;
  }
  const auto [type, value] = transformedValue(table, partition);
  stated.partition += partitionText(transform, type, value);
  stated.nulls = 0;
  if (transform.kind == Transform::Kind::Bucket) {
    stated.buckets = transform.width;
    stated.bucket = load<uint32_t>(value.data());
  } else if (!isNan(comparisonOrder(type), value)) {
    std::tie(stated.min, stated.max) = sourceRange(transform, *stated.field->node, value);
    stated.nans = 0;
  }
  return stated;
}

}  // namespace

ValueSummary Stated::summary() const {
  return {.bounds = {.min = min, .max = max, .nulls = nulls, .nans = nans}, .isAllNull = isAllNull};
}

bool Stated::isInBucket(const SchemaNode& type, Bytes value) const {
  return buckets == 0 || bucketOf(*field->node, convertValue(type, *field->node, value).value, buckets) == bucket;
}

std::vector<Stated> statedOf(const TableSchema& table, const protocol::TableEntry& entry) {
  std::vector<Stated> stated;
  for (const protocol::PartitionValue& partition : entry.partition) {
    const Transform transform = parseTransform(partition.transform);
    if (partition.field && transform.kind != Transform::Kind::Unknown)
      stated.push_back(statedByPartition(table, partition, transform));
  }
  for (const protocol::LoggedStatistics& logged : entry.statistics)
    stated.push_back(statedByLog(table, logged, entry.rows));
  return stated;
}

std::optional<Value> partitionValue(const TableSchema& table, const protocol::PartitionValue& partition) {
  return partition.value ? std::optional(transformedValue(table, partition).second) : std::nullopt;
}

std::string partitionJson(const TableSchema& table, const protocol::PartitionValue& partition) {
  if (!partition.value) return "null";
  std::string json;
  try {
    const auto [type, value] = transformedValue(table, partition);
    appendJsonValue(json, type, value);
  } catch (const Fault&) {
    appendJsonString(json, asBytes(*partition.value));
  }
  return json;
}

Value defaultValue(const Field& leaf) {
  const SchemaNode& column = *leaf.node;
  const std::string text = leaf.facts.default_value.value_or("");
  std::optional<Value> value;
  try {
    value = formOf(column) == ValueForm::Hex ? bytesOfHex(text) : readValueText(column, text).value;
  } catch (const Fault&) {
    value.reset();
  }
  if (value && (column.valueWidth() == 0 || value->size() == column.valueWidth())) return *std::move(value);
  throwUnsupported("unsupported-type", format("the default value of {} cannot be read as {}",
                                              shortened(column.dottedName(), 100), typeName(column)));
}

}  // namespace underlay::table
