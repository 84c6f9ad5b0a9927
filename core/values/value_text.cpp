// Compiled for speed: it runs for every value.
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

[[gnu::noinline]] void appendCutText(Appender& out, Bytes value, size_t longest) {
  appendJsonString(out, asBytes(shortened(utf8(value.first(longest + 1)), longest)));
}

[[gnu::noinline]] void appendInterval(Appender& out, Bytes value) {
  for (const std::string_view key : {R"({"months":)", R"(,"days":)", R"(,"milliseconds":)"}) {
    out += key;
    appendDigits(out, load<uint32_t>(value.data()));
    value = value.subspan(4);
  }
  out += '}';
}

[[gnu::noinline]] void appendGeometry(Appender& out, Bytes value) {
  NullObserver none;
  out += wkbToWkt(Cursor(value), none);
}

/// A value that JSON holds as a string of ASCII that needs no escapes.
[[gnu::noinline]] void appendPlainString(Appender& out, const LogicalType& type, ValueForm form, Bytes value,
                                         size_t longest) {
  using enum ValueForm;
  out += '"';
  if (form == Hex && longest != SIZE_MAX) out += "0x";
  const size_t start = out.size();
  switch (form) {
    case Decimal: appendDecimal(out, signedValue(value), type.scale); break;
    case DecimalBytes: appendDecimal(out, value, type.scale); break;
    case Date: appendDate(out, signedValue(value)); break;
    case Time: appendTime(out, signedValue(value), type.unit); break;
    case Timestamp: appendTimestamp(out, signedValue(value), type.unit, type.utc); break;
    case WideTimestamp: appendWideTimestamp(out, wideValue(value), type.unit, type.utc); break;
    case Int96: appendInt96(out, value); break;
    case Uuid: appendUuid(out, value); break;
    case Geometry: appendGeometry(out, value); break;
    default: appendHex(out, value.first(std::min(value.size(), longest / 2 + 1))); longest -= longest % 2;
  }
  if (out.size() - start > longest) {
    out.truncate(start + longest);
    out += "…";
  }
  out += '"';
}

}  // namespace

bool isText(const SchemaNode& column) {
  const Logical meaning = column.meaning();
  return meaning == Logical::String || meaning == Logical::Enum || meaning == Logical::Json;
}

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

ValueForm formOf(const SchemaNode& column) {
  using enum ValueForm;
  if (isText(column)) return Text;
  if (isNarrowInteger(column)) return NarrowInteger;
  const bool isInteger = column.physical() == PhysicalType::Int32 || column.physical() == PhysicalType::Int64;
  switch (column.meaning()) {
    case Logical::Integer: return column.logical.isSigned ? Signed : Unsigned;
    case Logical::Float16: return Float16;
    case Logical::Interval: return Interval;
    case Logical::Decimal: return isInteger ? Decimal : DecimalBytes;
    case Logical::Date: return Date;
    case Logical::Time: return Time;
    case Logical::Timestamp: return isInteger ? Timestamp : WideTimestamp;
    case Logical::Uuid: return Uuid;
    case Logical::Geometry:
    case Logical::Geography: return Geometry;
    default: break;
  }
  switch (column.physical()) {
    case PhysicalType::Boolean: return Boolean;
    case PhysicalType::Int96: return Int96;
    case PhysicalType::Float: return Float;
    case PhysicalType::Double: return Double;
    default: return isInteger ? Signed : Hex;
  }
}

void appendJsonValue(Appender& out, const SchemaNode& column, ValueForm form, Bytes value, size_t longest) {
  using enum ValueForm;
  switch (form) {
    case Text: return value.size() > longest ? appendCutText(out, value, longest) : appendJsonString(out, value);
    case Boolean: return out += value[0] != 0 ? std::string_view("true") : std::string_view("false");
    case Signed: return appendInteger(out, signedValue(value));
    case Unsigned:
      return appendDigits(out, value.size() == 4 ? load<uint32_t>(value.data()) : load<uint64_t>(value.data()));
    case NarrowInteger: return appendInteger(out, narrowed(column.logical, load<int32_t>(value.data())));
    case Float16: return appendJsonFloat(out, shortestHalf(load<uint16_t>(value.data())));
    case Float: return appendJsonFloat(out, load<float>(value.data()));
    case Double: return appendJsonFloat(out, load<double>(value.data()));
    case Interval: return appendInterval(out, value);
    default: return appendPlainString(out, column.logical, form, value, longest);
  }
}

void appendJsonValue(std::string& out, const SchemaNode& column, Bytes value, size_t longest) {
  // A value that fails part of the way leaves nothing behind.
  std::string json;
  {
    Appender appender(json);
    appendJsonValue(appender, column, formOf(column), value, longest);
  }
  out += json;
}

std::string displayValue(const SchemaNode& column, Bytes value, size_t longest) {
  const Bytes head = value.first(std::min(value.size(), longest + 1));
  if (isText(column)) return shortened(utf8(head), longest);
  const auto raw = [&] { return "0x" + shortened(hex(head), longest); };
  if (column.valueWidth() != 0 && column.valueWidth() != value.size()) return raw();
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
