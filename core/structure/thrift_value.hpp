#pragma once

#include "format/file.hpp"
#include "structure/node.hpp"
#include "thrift/spec.hpp"

namespace underlay {

/// One Thrift value, in its place in a file.
struct ThriftValue {
  const File* file = nullptr;
  /// The bytes of the outermost struct, and perhaps more.
  CachedBytes cached;
  thrift::Wire wire = thrift::Wire::Struct;
  /// All defaults for a value that the definition does not have.
  thrift::TypeSpec type = {};
  /// The field that it is, or is an element of; null when unknown or outermost.
  const thrift::FieldSpec* field = nullptr;
  /// From a field's header to the end of its value.
  Span span = {};
  uint64_t valueStart = 0;
  int32_t id = 0;
  int32_t previousId = 0;
  int depth = 0;
  /// The row group and column that it describes, as far as its place tells.
  std::optional<uint32_t> rowGroup = {};
  std::optional<uint32_t> column = {};
  /// Where the nearest struct around it has its first field.
  uint64_t structStart = 0;
  /// Whether it lies in a ColumnMetaData, where statistics are those of the whole chunk.
  bool inChunkMetadata = false;
  /// Its place in the nearest list around it.
  uint32_t ordinal = 0;

  bool isField() const { return valueStart > span.start; }
  Cursor cursor() const [[clang::lifetimebound]] { return cached.cursor({valueStart, span.end}); }
  const SchemaNode* leaf() const [[clang::lifetimebound]] {
    return column && *column < file->schema().columns().size() ? &file->schema().column(*column) : nullptr;
  }
};

/// Introduces the reason why a statistic is ignored.
inline constexpr std::string_view kUnreliableLabel = "Not used to skip data";

// These are for values that have been skipped over once without a fault.

/// Sets the node's summary and value.
void summarise(const ThriftValue& value, Node& node);
/// The readings of a field's header, a scalar's bytes, and a list's header.
void explainBytes(const ThriftValue& value, Explanation& out);
/// What the field is for, and where it points.
void explainMeaning(Work& work, const ThriftValue& value, Explanation& out);

}  // namespace underlay
