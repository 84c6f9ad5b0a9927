#include "values/value_text.hpp"

#include "bytes/observer.hpp"
#include "bytes/utf8.hpp"
#include "json/string.hpp"
#include "text/format.hpp"
#include "values/order.hpp"
#include "values/scalar_text.hpp"
#include "values/wkb.hpp"

namespace underlay {
namespace {

int64_t signedValue(Bytes value) {
  return value.size() == 4 ? load<int32_t>(value.data()) : load<int64_t>(value.data());
}

/// The text of a value that JSON holds as a string that needs no escapes.
std::optional<std::string> plainString(const SchemaNode& column, Logical meaning, Bytes value) {
  const LogicalType& type = column.logical;
  const bool isInteger = column.physical() == PhysicalType::Int32 || column.physical() == PhysicalType::Int64;
  switch (meaning) {
    case Logical::Decimal:
      return isInteger ? decimalText(signedValue(value), type.scale) : decimalText(value, type.scale);
    case Logical::Date: return dateText(signedValue(value));
    case Logical::Time: return timeText(signedValue(value), type.unit);
    case Logical::Timestamp:
      return isInteger ? timestampText(signedValue(value), type.unit, type.utc)
                       : wideTimestampText(wideValue(value), type.unit, type.utc);
    case Logical::Uuid: return uuidText(value);
    case Logical::Geometry:
    case Logical::Geography: {
      NullObserver none;
      return wkbToWkt(Cursor(value), none);
    }
    default: return column.physical() == PhysicalType::Int96 ? std::optional(int96Text(value)) : std::nullopt;
  }
}

bool isTextType(Logical meaning) {
  return meaning == Logical::String || meaning == Logical::Enum || meaning == Logical::Json;
}

}  // namespace

bool isText(const SchemaNode& column) { return isTextType(column.meaning()); }

bool isNumeric(const SchemaNode& column) {
  if (!column.isLeaf() || column.isRepeated()) return false;
  const Logical meaning = column.meaning();
  if (meaning == Logical::Decimal || meaning == Logical::Integer || meaning == Logical::Float16) return true;
  return meaning == Logical::None && (column.valueWidth() == 4 || column.valueWidth() == 8) &&
         column.physical() != PhysicalType::FixedLenByteArray;
}

std::string typeName(const SchemaNode& node) {
  if (node.logical.kind != Logical::None) return nameOf(node.logical);
  if (!node.isLeaf()) return "struct";
  if (node.physical() == PhysicalType::FixedLenByteArray) return format("FIXED_LEN_BYTE_ARRAY({})", node.typeLength);
  return nameOf(node.physical());
}

void appendJsonValue(std::string& out, const SchemaNode& column, Bytes value, size_t longest) {
  const Logical meaning = column.meaning();
  const auto appendQuoted = [&](const std::string& plain) { out.append(1, '"').append(plain).append(1, '"'); };
  if (isTextType(meaning)) {
    return appendJsonString(
        out, value.size() > longest ? asBytes(shortened(utf8(value.first(longest + 1)), longest)) : value);
  }
  if (meaning == Logical::Float16) return appendJsonFloat(out, shortestHalf(load<uint16_t>(value.data())));
  if (isNarrowInteger(column)) {
    out += std::to_string(narrowed(column.logical, load<int32_t>(value.data())));
    return;
  }
  if (meaning == Logical::Interval) {
    out += format(R"({{"months":{},"days":{},"milliseconds":{}}})", load<uint32_t>(value.data()),
                  load<uint32_t>(&value[4]), load<uint32_t>(&value[8]));
    return;
  }
  if (const std::optional<std::string> plain = plainString(column, meaning, value))
    return appendQuoted(shortened(*plain, longest));
  switch (column.physical()) {
    case PhysicalType::Boolean: out += value[0] != 0 ? "true" : "false"; break;
    case PhysicalType::Int32:
    case PhysicalType::Int64:
      out += meaning == Logical::Integer && !column.logical.isSigned ? std::to_string(loadUnsigned(value))
                                                                     : std::to_string(signedValue(value));
      break;
    case PhysicalType::Float: appendJsonFloat(out, load<float>(value.data())); break;
    case PhysicalType::Double: appendJsonFloat(out, load<double>(value.data())); break;
    default: appendQuoted(value.size() > longest / 2 ? hex(value.first(longest / 2)) + "…" : hex(value));
  }
}

std::string displayValue(const SchemaNode& column, Bytes value, size_t longest) {
  const Bytes head = value.first(std::min(value.size(), longest + 1));
  if (isText(column)) return shortened(utf8(head), longest);
  // Impala and Hive store text without saying so.
  const bool isBare = column.physical() == PhysicalType::ByteArray && column.meaning() == Logical::None;
  if (isBare && std::ranges::all_of(head, [](uint8_t byte) { return byte >= ' ' && byte < 0x7f; })) {
    return shortened(utf8(head), longest);
  }
  const auto raw = [&] { return "0x" + shortened(hex(head), longest); };
  if (isBare || (column.valueWidth() != 0 && column.valueWidth() != value.size())) return raw();
  try {
    std::string json;
    appendJsonValue(json, column, value, longest);
    return json.starts_with('"') ? json.substr(1, json.size() - 2) : json;
  } catch (const Fault&) {
    return raw();
  }
}

std::string quotedValue(const SchemaNode& column, Bytes value, size_t longest) {
  const std::string shown = displayValue(column, value, longest);
  return isText(column) ? "'" + shown + "'" : shown;
}

}  // namespace underlay
