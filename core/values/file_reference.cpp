#include "values/file_reference.hpp"

#include "bytes/utf8.hpp"
#include "text/format.hpp"
#include "values/value_text.hpp"

namespace underlay {

std::optional<FileReference> readFileReference(const RowShape& shape, std::span<ColumnCursor> cursors) {
  const SchemaNode& group = *shape.node;
  if (group.logical.kind != Logical::File || shape.kind != RowShape::Kind::Struct ||
      shape.endCursor - shape.firstCursor != group.columnCount)
    return std::nullopt;
  for (uint32_t cursor = shape.firstCursor; cursor < shape.endCursor; ++cursor) cursors[cursor].rewind();
  if (cursors[shape.firstCursor].definition() < group.maxDefinition) return std::nullopt;

  const auto valueOf = [&](std::string_view name, PhysicalType type) -> std::optional<Bytes> {
    const RowShape* field = shape.child(name);
    if (field == nullptr || field->kind != RowShape::Kind::Leaf || field->node->physical() != type) return std::nullopt;
    const ColumnCursor& cursor = cursors[field->firstCursor];
    return cursor.definition() == field->node->maxDefinition ? std::optional(cursor.value()) : std::nullopt;
  };
  const auto numberOf = [&](std::string_view name) {
    return valueOf(name, PhysicalType::Int64).transform([](Bytes value) { return load<uint64_t>(value.data()); });
  };
  // An empty string counts as none.
  const auto textOf = [&](std::string_view name) {
    return shortened(utf8(valueOf(name, PhysicalType::ByteArray).value_or(Bytes{})), 200);
  };
  const std::string uri = textOf("uri");
  const std::optional<uint64_t> offset = numberOf("offset");
  const std::optional<uint64_t> size = numberOf("size");
  const std::optional<Bytes> content = valueOf("inline", PhysicalType::ByteArray);
  const Span range{offset.value_or(0), offset.value_or(0) + size.value_or(0)};
  const bool isNegative = (range.start | size.value_or(0)) > INT64_MAX;

  FileReference reference;
  std::string& words = reference.text;
  if (isNegative || (offset ? !size : uri.empty())) {
    if (!content) return std::nullopt;
  } else {
    words = uri.empty() ? "this file" : format("the file '{}'", uri);
    if (size) words = format("bytes {} to {} of {}", grouped(range.start), grouped(range.end), words);
    if (uri.empty() && !content) reference.here = range;
  }
  // Beside inline bytes, the other fields only say where they came from.
  if (content) {
    words = format("{} inline ({}){}{}", plural(content->size(), "byte"),
                   displayValue(*shape.child("inline")->node, *content, 40), words.empty() ? "" : ", from ", words);
  }
  for (const char* name : {"content_type", "checksum"}) {
    if (const std::string detail = textOf(name); !detail.empty()) words += " · " + detail;
  }
  return reference;
}

}  // namespace underlay
