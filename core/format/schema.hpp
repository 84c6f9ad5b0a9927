#pragma once

#include <optional>
#include <vector>

#include "format/logical_type.hpp"

namespace underlay {

struct SchemaElement {
  std::string_view name;
  std::optional<PhysicalType> type;
  int32_t typeLength = 0;
  std::optional<Repetition> repetition;
  int32_t numChildren = 0;
  std::optional<int32_t> fieldId;
  /// From logicalType or, failing that, from converted_type.
  LogicalType logical;
  /// From converted_type alone.
  LogicalType converted;
  /// In the footer's space.
  Span span;
};

SchemaElement readSchemaElement(Cursor& cursor);

/// A schema element in its tree.
struct SchemaNode : SchemaElement {
  /// Its place in the footer's list.
  uint32_t index = 0;
  const SchemaNode* parent = nullptr;
  std::vector<const SchemaNode*> children;
  uint8_t maxDefinition = 0;
  uint8_t maxRepetition = 0;
  /// The leaves at or below it are the columns `firstColumn` to `firstColumn + columnCount`.
  uint32_t firstColumn = 0;
  uint32_t columnCount = 0;
  /// The index of the top-level field that it belongs to.
  uint32_t field = 0;

  bool isLeaf() const { return parent != nullptr && type && numChildren == 0; }
  bool isRepeated() const { return repetition == Repetition::Repeated; }
  /// The `list`, `element` and `key_value` levels, which Parquet needs and which query engines do not show.
  bool isWrapper() const;
  /// Of a leaf.
  PhysicalType physical() const { return type.value_or(PhysicalType::Boolean); }
  /// The logical type to read a leaf's values by: None where the annotation cannot apply to its physical type.
  Logical meaning() const { return canAnnotate(logical, physical(), typeLength) ? logical.kind : Logical::None; }
  /// Bytes in one PLAIN value of a leaf (1 for a boolean); 0 for BYTE_ARRAY.
  uint32_t valueWidth() const;
  /// As UTF-8, from the top-level field down.
  std::vector<std::string> path() const;
  /// The dotted path, with quotes around a part that needs them.
  std::string dottedName() const;
};

class Schema {
 public:
  Schema() = default;
  /// Throws "bad-schema" when the elements do not form one tree.
  explicit Schema(const std::vector<SchemaElement>& elements);
  Schema(Schema&&) = default;
  Schema& operator=(Schema&&) = default;

  bool empty() const { return nodes_.empty(); }
  const std::vector<SchemaNode>& nodes() const [[clang::lifetimebound]] { return nodes_; }
  std::span<const SchemaNode* const> fields() const [[clang::lifetimebound]];
  const std::vector<const SchemaNode*>& columns() const { return columns_; }
  const SchemaNode& column(size_t index) const [[clang::lifetimebound]] { return *columns_[index]; }

 private:
  void adoptChildren(SchemaNode& group, size_t& next, int depth);

  /// The nodes point at each other, so a Schema is moved and never copied.
  std::vector<SchemaNode> nodes_;
  std::vector<const SchemaNode*> columns_;
};

}  // namespace underlay
