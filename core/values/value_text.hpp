#pragma once

#include "format/schema.hpp"
#include "json/appender.hpp"

// A column's values, given in their PLAIN form, as text.
namespace underlay {

/// How a column's values are written, decided once for all of them.
enum class ValueForm : uint8_t {
  Text,
  Boolean,
  Signed,
  Unsigned,
  NarrowInteger,
  Float16,
  Float,
  Double,
  Interval,
  // These are strings that need no escapes.
  Hex,
  Decimal,
  DecimalBytes,
  Date,
  Time,
  Timestamp,
  WideTimestamp,
  Int96,
  Uuid,
  Geometry,
};

ValueForm formOf(const SchemaNode& column);

/// In the command's JSON forms. With `longest` it is for people: a longer byte array is cut, and hex begins with "0x".
/// Throws a Fault for malformed geometry.
void appendJsonValue(Appender& out, const SchemaNode& column, ValueForm form, Bytes value, size_t longest);
void appendJsonValue(std::string& out, const SchemaNode& column, Bytes value, size_t longest = SIZE_MAX);

/// For people: without quotes, and cut when long. Bytes that are not a valid value of the column, such as a placeholder
/// among bounds, come as hex. Never throws a Fault.
std::string displayValue(const SchemaNode& column, Bytes value, size_t longest = 120);
/// The same, with text in single quotes, to stand in a sentence.
std::string quotedValue(const SchemaNode& column, Bytes value, size_t longest = 60);

/// "INT64", "STRING", "DECIMAL(9, 2)", "LIST", "struct": the one word that best names a field's type.
std::string typeName(const SchemaNode& node);
bool isText(const SchemaNode& column);
bool isNumeric(const SchemaNode& column);

}  // namespace underlay
