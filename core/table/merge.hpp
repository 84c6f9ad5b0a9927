#pragma once

#include <functional>

#include "protocol/table.hpp"
#include "table/fields.hpp"

namespace underlay::table {

/// A folder's schema: every field of any file, in the type of the commonest schema that has it, and then the partition
/// columns. Where files store one of those too, it takes their type.
protocol::TableDefinition mergeSchemas(const protocol::TableDefinition& partitions,
                                       const std::vector<protocol::SchemaUse>& schemas);

struct Difference {
  protocol::SchemaDifference described;
  /// The file's field, if it has one.
  const Field* stored = nullptr;
  /// For a conflict: the two types.
  Discrepancy discrepancy = {};
  /// The conflict is an integer that is wider than its log says, as delta-rs writes after an update.
  bool isOnlyWider = false;
};

struct Comparison {
  std::vector<Difference> differences;
  /// The table's leaf for each of the file's, or null.
  std::vector<const SchemaNode*> columns;
};

/// `usual` is the commonest schema of a folder, against which fields count as added or missing. Without it, they count
/// against the table's own.
Comparison compareSchemas(const TableSchema& table, const Field& stored, const Field* usual);

}  // namespace underlay::table
