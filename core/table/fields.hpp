#pragma once

#include "format/schema.hpp"
#include "protocol/table_definition.hpp"

// A table's schema and a file's in one form, in which they can be matched.
namespace underlay::table {

struct Field {
  enum class Kind : uint8_t { Leaf, Struct, List, Map, Variant };

  protocol::TableField facts = {};
  Kind kind = Kind::Struct;
  std::vector<Field> children = {};
  /// Its place in the flat list that it was made from.
  uint32_t index = 0;
  /// In the file's schema, or in the one that a TableSchema has made.
  const SchemaNode* node = nullptr;
};

/// The root, whose children are the top-level fields. Throws a misuse unless the list forms a tree.
Field unflatten(const std::vector<protocol::TableField>& fields);
std::vector<protocol::TableField> flatten(const Field& root);
Field fieldsOf(const Schema& file);

/// For each child of a table's field, the child of a file's field that holds it, or null. Fields are found by id where
/// both sides have ids, and otherwise by name, in any case if no other field claims that name.
std::vector<const Field*> matchChildren(const Field& table, const Field& stored);

/// A table's fields, with a Parquet schema that stands for them, so that names and conditions work as in a file.
class TableSchema {
 public:
  /// Throws "unsupported-type".
  explicit TableSchema(const protocol::TableDefinition& definition);
  TableSchema(const TableSchema&) = delete;
  TableSchema& operator=(const TableSchema&) = delete;

  /// Whether a log says what the schema is. Otherwise it is only what the files have between them.
  bool isDeclared() const { return format != protocol::TableFormat("folder"); }
  bool isIceberg() const { return format == protocol::TableFormat("iceberg"); }
  const Field& root() const [[clang::lifetimebound]] { return root_; }
  const Schema& schema() const [[clang::lifetimebound]] { return schema_; }
  /// Throws a misuse unless it is a leaf.
  const Field& leaf(uint32_t index) const [[clang::lifetimebound]];
  /// Of a leaf, or of a group that is not a list's or a map's wrapper.
  const Field& fieldOf(const SchemaNode& node) const [[clang::lifetimebound]] { return *byNode_[node.index]; }

  const protocol::TableFormat format;
  const std::optional<uint32_t> cutStringsAt;

 private:
  void addElements(Field& field, std::vector<SchemaElement>& elements);

  Field root_;
  Schema schema_;
  std::vector<Field*> byNode_;
  std::vector<const Field*> byIndex_;
};

}  // namespace underlay::table
