#pragma once

#include "protocol/steps.hpp"

namespace underlay::protocol {

using TableFormat = Word<"folder", "delta", "iceberg">;

/// A field as readers see it: a list has one child and a map two, without Parquet's wrapping groups.
struct TableField {
  string name;
  /// "struct", "list", "map", "variant", "byte", "short", or one of Iceberg's primitive types.
  string type;
  /// How many children follow it, each with its own.
  uint32_t children;
  bool required = false;
  /// Whether its values come from the files' partitions.
  bool partition = false;
  /// Where files have field ids, it is found by this.
  Omittable<int64_t> id;
  /// The names that files may store it under, if not its own.
  Omittable<vector<string>> stored_names;
  /// Its value in files that lack it, as text.
  Omittable<string> default_value;
  /// For a field that was found in a file: its exact type there, which stands in for `type`. Only the core reads it.
  Omittable<vector<int64_t>> stored_type;
  /// The name of a list's or a map's repeated group.
  Omittable<string> repeated_name;
};

struct TableDefinition {
  /// It decides how values are spelt: as text or, for Iceberg, as the hex of its binary form.
  TableFormat format;
  /// Depth first.
  vector<TableField> fields;
  /// The length from which a string's stated maximum may have been cut, and not rounded up.
  Omittable<uint32_t> cut_strings_at;
};

struct PartitionValue {
  string name;
  /// Into `TableDefinition.fields`. Null if the table no longer has that column.
  optional<uint32_t> field;
  /// "identity", or another of Iceberg's transforms.
  string transform;
  optional<string> value;
};

/// Makes an operation see a file as a part of a table, with the table's columns, names and types.
struct InTable {
  TableDefinition table;
  vector<PartitionValue> partition;
};

}  // namespace underlay::protocol
