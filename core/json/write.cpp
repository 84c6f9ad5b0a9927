// Compiled for speed: it runs for every value.
#include <cmath>

#include "bytes/fault.hpp"
#include "json/json.hpp"
#include "json/number.hpp"
#include "json/string.hpp"
#include "text/format.hpp"

namespace underlay::json {
namespace {

/// `at` changes nothing when what it is asked for is there.
const void* heldIn(const void* value, const Type& type, size_t index) {
  return type.at(const_cast<void*>(value), index);
}

void appendAny(Appender& out, const void* value, const Type& type);
void appendMembers(Appender& out, const void* value, const Type& type);

void appendMember(Appender& out, const char* key, const void* value, const Type& type) {
  if (type.kind == Type::Kind::Inline) return appendMembers(out, value, *type.fields->type);
  if (type.kind == Type::Kind::Omittable) {
    if (type.state(value) > 0) appendMember(out, key, heldIn(value, type, 0), *type.fields->type);
    return;
  }
  if (out.room(0)[-1] != '{') out += ',';
  out += '"';
  out += key;
  out += "\":";
  appendAny(out, value, type);
}

void appendMembers(Appender& out, const void* value, const Type& type) {
  for (size_t index = 0; index < type.size; ++index)
    appendMember(out, type.fields[index].key, heldIn(value, type, index), *type.fields[index].type);
}

void appendAny(Appender& out, const void* value, const Type& type) {
  const auto* bytes = static_cast<const uint8_t*>(value);
  switch (type.kind) {
    case Type::Kind::Boolean: out += *bytes != 0 ? "true" : "false"; break;
    case Type::Kind::Unsigned: appendDigits(out, loadUnsigned({bytes, type.size})); break;
    case Type::Kind::Signed: appendInteger(out, load<int64_t>(bytes)); break;
    case Type::Kind::Double:
      out += std::isfinite(load<double>(bytes)) ? format("{}", load<double>(bytes)) : "null";
      break;
    case Type::Kind::Text: appendJsonString(out, asBytes(*static_cast<const std::string*>(value))); break;
    case Type::Kind::View: appendJsonString(out, asBytes(*static_cast<const std::string_view*>(value))); break;
    case Type::Kind::Raw: out += static_cast<const Raw*>(value)->text; break;
    case Type::Kind::Word: appendJsonString(out, asBytes(type.words[*bytes])); break;
    case Type::Kind::Nullable:
      if (type.state(value) > 0) return appendAny(out, heldIn(value, type, 0), *type.fields->type);
      out += "null";
      break;
    case Type::Kind::Variant:
      return appendAny(out, heldIn(value, type, type.state(value)), *type.fields[type.state(value)].type);
    case Type::Kind::List:
      out += '[';
      for (size_t index = 0, count = type.state(value); index < count; ++index) {
        if (index > 0) out += ',';
        appendAny(out, heldIn(value, type, index), *type.fields->type);
      }
      out += ']';
      break;
    case Type::Kind::Struct:
      out += '{';
      appendMembers(out, value, type);
      out += '}';
      break;
    default: throwInternal("this type cannot be written as a JSON value");
  }
}

}  // namespace

void appendValue(std::string& out, const void* value, const Type& type) {
  Appender appender(out);
  appendAny(appender, value, type);
}

}  // namespace underlay::json
