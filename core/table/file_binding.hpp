#pragma once

#include "filter/binding.hpp"
#include "prune/pruning_state.hpp"
#include "table/stated.hpp"
#include "values/row_reader.hpp"

namespace underlay::table {

/// One file seen as a part of its table. Each of the table's columns is stored in it, constant in it, or absent.
class FileBinding {
 public:
  /// Throws "schema-conflict" if the file's columns cannot be told apart, and "bad-partition-value".
  FileBinding(const protocol::TableDefinition& table, const std::vector<protocol::PartitionValue>& partition,
              const Schema& file);

  const TableSchema& table() const [[clang::lifetimebound]] { return table_; }
  const Field& stored() const [[clang::lifetimebound]] { return stored_; }
  /// The file's leaf for one of the table's, even if its partition overrides it. Null if it has none that compares.
  const SchemaNode* comparableLeaf(const SchemaNode& column) const [[clang::lifetimebound]];

  /// Throws "schema-conflict" if the file stores one of the condition's columns in a type that cannot be compared.
  BoundCondition bind(std::string_view where) const;
  /// The table's fields as this file gives them. It points into this binding. The job is told of any field that has to
  /// be given in the file's type, because that conflicts with the table's.
  Projection project(Work& work, std::string_view columns) const [[clang::lifetimebound]];
  /// It points only into the file's schema.
  Query query(std::string_view columns, std::string_view where) const;

 private:
  struct Link {
    const Field* stored = nullptr;
    bool isConstant = false;
    std::optional<Value> value = {};
  };

  void link(const Field& table, const Field& stored);
  /// Null where the file's values are not the table's.
  const Field* sourceOf(const SchemaNode& node) const;
  std::vector<uint32_t> storedColumns(const std::vector<uint32_t>& chosen) const;
  void addColumns(const Field& field, const std::vector<uint32_t>& chosen, std::vector<uint32_t>& out) const;
  RowShape adapt(Work& work, const RowShape& wanted, const RowShape* stored) const;
  Fault conflictIn(const Field& field) const;

  TableSchema table_;
  const Schema& file_;
  Field stored_;
  /// One for each node of the table's schema.
  std::vector<Link> links_;
};

}  // namespace underlay::table
