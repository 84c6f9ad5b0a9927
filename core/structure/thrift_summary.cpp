#include "bytes/utf8.hpp"
#include "format/spec/footer.hpp"
#include "json/string.hpp"
#include "structure/thrift_value.hpp"
#include "text/format.hpp"
#include "values/order.hpp"
#include "values/scalar_text.hpp"
#include "values/value_text.hpp"

namespace underlay {
namespace {

using thrift::Wire;

constexpr size_t kLongestSummary = 100;
constexpr uint32_t kElementsShown = 6;
/// A larger struct is summed up by its name, not by reading it.
constexpr uint64_t kLargestStructRead = 16 << 10;

struct Shown {
  std::string summary;
  std::string json = {};
};

Shown showInteger(const thrift::TypeSpec& type, int64_t number) {
  const std::string digits = std::to_string(number);
  if (!type.names.empty()) {
    const std::string_view name = thrift::enumName(type.names, number);
    return name.empty() ? Shown{format("unknown ({})", number), digits}
                        : Shown{std::string(name), format("\"{}\"", name)};
  }
  if (type.hint == spec::Checksum) return {format("0x{:08x}", static_cast<uint32_t>(number)), digits};
  if (number < 0) return {digits, digits};
  const auto count = static_cast<uint64_t>(number);
  return {type.hint == spec::ByteCount ? plural(count, "byte") : grouped(count), digits};
}

Shown showBinary(const ThriftValue& value, const thrift::TypeSpec& type, Bytes bytes, bool withJson) {
  Shown shown;
  const Bytes head = bytes.first(std::min(bytes.size(), kLongestSummary + 1));
  const SchemaNode* leaf = value.leaf();
  if (type.hint == spec::Text) {
    shown.summary = shortened(utf8(head), kLongestSummary);
    if (withJson) appendJsonString(shown.json, bytes);
    return shown;
  }
  const bool isBound = type.hint == spec::Bound && leaf != nullptr;
  if (isBound) {
    shown.summary = quotedValue(*leaf, bytes, kLongestSummary);
  } else {
    const bool isPrintable = std::ranges::all_of(head, [](uint8_t byte) { return byte >= ' ' && byte < 0x7f; });
    shown.summary = shortened(isPrintable ? utf8(head) : "0x" + hex(head), kLongestSummary);
  }
  if (bytes.empty() && !(isBound && isText(*leaf))) shown.summary = "empty";
  if (!withJson) return shown;
  if (isBound && orderOf(*leaf) != Order::None &&
      (leaf->valueWidth() == 0 ? bytes.size() < 4096 : leaf->valueWidth() == bytes.size())) {
    appendJsonValue(shown.json, *leaf, bytes);
  } else {
    shown.json = '"' + hex(bytes) + '"';
  }
  return shown;
}

Shown show(const ThriftValue& value, const thrift::TypeSpec& type, Wire wire, bool isElement, Cursor& cursor,
           int depth);

std::string showList(const ThriftValue& value, thrift::TypeSpec type, Cursor& cursor, int depth) {
  const thrift::ListHeader list = thrift::readListHeader(cursor);
  if (list.size == 0) return "empty";
  if (list.element > Wire::Binary) return plural(list.size, "item");
  type.isList = false;
  std::string items;
  for (uint32_t at = 0; at < std::min(list.size, kElementsShown); ++at) {
    items += (at > 0 ? " · " : "") + show(value, type, list.element, true, cursor, depth + 1).summary;
  }
  return list.size > kElementsShown ? format("{} … of {}", items, grouped(list.size)) : items;
}

/// A union by its member, and any other struct by its scalar fields.
std::string showStruct(const ThriftValue& value, const thrift::StructSpec& spec, Cursor cursor, int depth) {
  std::string fields;
  thrift::readStruct(cursor, [&](thrift::Field field) {
    const thrift::FieldSpec* known = spec.find(field);
    if (known == nullptr && spec.isUnion) fields = format("unknown ({})", field.id);
    if (known == nullptr || fields.size() > kLongestSummary || known->type.isList) return false;
    const thrift::StructSpec* members = known->type.members;
    if (members != nullptr && !spec.isUnion && !members->isUnion) return false;
    Cursor inner = cursor;
    const std::string shown = show(value, known->type, field.wire, false, inner, depth + 1).summary;
    if (spec.isUnion) {
      fields = shown.empty() ? std::string(known->name) : format("{}({})", known->name, shown);
    } else {
      const bool namesItself = !known->type.names.empty() || known->type.hint == spec::Text;
      fields += (fields.empty() ? "" : " · ") + (namesItself ? shown : format("{} {}", known->name, shown));
    }
    return false;
  });
  return shortened(fields, kLongestSummary);
}

Shown show(const ThriftValue& value, const thrift::TypeSpec& type, Wire wire, bool isElement, Cursor& cursor,
           int depth) {
  switch (wire) {
    case Wire::True:
    case Wire::False: {
      const char* word = (isElement ? cursor.byte() == 1 : wire == Wire::True) ? "true" : "false";
      return {word, word};
    }
    case Wire::I8: return showInteger(type, static_cast<int8_t>(cursor.byte()));
    case Wire::I16:
    case Wire::I32:
    case Wire::I64: return showInteger(type, cursor.zigzag());
    case Wire::Double: {
      std::string number;
      appendJsonFloat(number, cursor.fixed<double>());
      return {number, number};
    }
    case Wire::Binary: return showBinary(value, type, thrift::readBinary(cursor), depth == 0);
    case Wire::List:
    case Wire::Set: return {showList(value, type, cursor, depth)};
    case Wire::Struct:
      if (type.members == nullptr) return {};
      return {cursor.remaining() > kLargestStructRead ? std::string(type.members->name)
                                                      : showStruct(value, *type.members, cursor, depth)};
    default: return {std::string(thrift::nameOf(wire))};
  }
}

/// The structs that are better known by what they describe than by their first fields.
std::optional<std::string> subjectOf(const ThriftValue& value) {
  const File& file = *value.file;
  const thrift::StructSpec* members = value.type.isList ? nullptr : value.type.members;
  if (members == &spec::kColumnChunk && value.leaf() != nullptr) return value.leaf()->dottedName();
  if (members == &spec::kRowGroup && value.ordinal < file.rowGroups().size()) {
    return plural(file.rowGroups()[value.ordinal].numRows, "row");
  }
  if (members == &spec::kSchemaElement && value.ordinal < file.schema().nodes().size()) {
    const SchemaNode& node = file.schema().nodes()[value.ordinal];
    return format("{} · {}", shortened(utf8(asBytes(node.name)), kLongestSummary),
                  node.parent == nullptr ? "root" : typeName(node));
  }
  return std::nullopt;
}

}  // namespace

void summarise(const ThriftValue& value, Node& node) {
  if (std::optional<std::string> subject = subjectOf(value)) {
    node.summary = *std::move(subject);
    return;
  }
  Cursor cursor = value.cursor();
  try {
    Shown shown = show(value, value.type, value.wire, !value.isField(), cursor, 0);
    node.summary = std::move(shown.summary);
    node.value = std::move(shown.json);
  } catch (const Fault& fault) {
    node.summary = fault.message;
  }
}

}  // namespace underlay
