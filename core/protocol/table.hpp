#pragma once

#include "protocol/check.hpp"
#include "protocol/scan.hpp"

namespace underlay::protocol {

struct StoredFields {
  vector<TableField> fields;
};

/// A schema, and how many files have it.
struct SchemaUse {
  vector<TableField> fields;
  uint64_t files;
};

struct MergeParams {
  /// For a folder, only its partition columns.
  TableDefinition table;
  /// Commonest first.
  vector<SchemaUse> schemas;
  Inline<SearchParams> filter;
};

/// How one schema departs from the table's: the log's, or else the commonest.
struct SchemaDifference {
  /// Only a "conflict" breaks readers.
  Word<"conflict", "added", "missing", "widened", "renamed", "nullability", "order", "storage"> kind;
  optional<string> column;
  string message;
};

struct ComparedSchema {
  vector<SchemaDifference> differences;
  /// The table's name for each of its leaves, or null for one that the table does not have.
  vector<optional<string>> column_names;
};

struct TableColumn {
  Inline<Column> column;
  /// The files that have it.
  uint64_t files;
  bool partition;
};

struct MergedSchema {
  /// For a folder, it has every field of any file.
  TableDefinition table;
  vector<TableColumn> columns;
  vector<ComparedSchema> schemas;
};

struct RangeEnd {
  string text;
  /// Its place on a linear scale, for numbers, dates and times.
  optional<double> number;
};

/// A null end is open, or unknown.
struct ValueRange {
  optional<RangeEnd> min;
  optional<RangeEnd> max;
};

struct TableQueryParams {
  TableDefinition table;
  Omittable<ColumnNames> columns;
  Omittable<string> where;
  /// A column whose ranges are wanted.
  Omittable<string> column;
};

struct TableQuery {
  Inline<FieldList> list;
  /// The fields whose statistics matter: those of the condition, and `column`.
  vector<uint32_t> judged_fields;
  /// The values of `column` that pass the condition's predicates on it. Null if it has none.
  optional<vector<ValueRange>> accepted;
};

/// What a log says of one column in one file.
struct LoggedStatistics {
  uint32_t field;
  optional<string> min;
  optional<string> max;
  optional<uint64_t> nulls;
  optional<uint64_t> nans;
};

/// What is known of a file without reading it.
struct TableEntry {
  optional<uint64_t> rows;
  vector<PartitionValue> partition;
  vector<LoggedStatistics> statistics;
};

struct JudgeParams {
  TableDefinition table;
  Omittable<string> where;
  /// As in `scan`. Without "statistics", only partitions rule files out.
  Omittable<string> prune;
  Omittable<string> column;
  /// The table's other columns are not known yet, so a predicate that does not fit these may match anything.
  bool partial = false;
  vector<TableEntry> entries;
};

struct JudgedEntry {
  /// A JSON object, as text so that no digit is lost.
  string partition;
  optional<Word<"partition", "log">> ruled_out_by;
  optional<string> why;
  optional<ValueRange> range;
};

struct JudgedEntries {
  vector<JudgedEntry> entries;
};

struct FileFunnelParams {
  Inline<ScanParams> scan;
  Omittable<string> column;
};

struct RowsLeft {
  uint64_t row_groups;
  uint64_t rows;
};

/// What each kind of metadata leaves of a file. Filters and indexes count only if a scan has just read them.
struct FileFunnel {
  /// Set if the footer rules out every row.
  optional<string> why;
  RowsLeft statistics;
  RowsLeft bloom;
  RowsLeft page_index;
  /// In the chunks that are read by their page index.
  uint64_t pages_kept;
  uint64_t pages_listed;
  optional<ValueRange> range;
};

struct EntryCheckParams {
  TableDefinition table;
  TableEntry entry;
  string source;
  /// Whether to compare the file's schema with the table's, and its values with what the entry says of them.
  bool schema = false;
  bool values = false;
};

/// A finding that takes no Parquet to find, such as a missing file.
struct PlainFinding {
  string source;
  string code;
  string message;
  Omittable<Discrepancy> discrepancy;
};

struct PlainFindings {
  vector<PlainFinding> findings;
};

struct FindingList {
  vector<Finding> findings;
};

struct TableOperations {
  Operation<Nothing, StoredFields> stored_fields;
  Operation<FileFunnelParams, FileFunnel> file_funnel;
  Operation<EntryCheckParams, FindingList> check_entry;
  /// This and the rest need no open file.
  Operation<MergeParams, MergedSchema> merge_schemas;
  /// Fails on a mistake in the query.
  Operation<TableQueryParams, TableQuery> table_query;
  Operation<JudgeParams, JudgedEntries> judge_entries;
  /// A scan's strategy and network, as a plan with no requests.
  Operation<ScanParams, PlanSummary> table_strategy;
  /// Gives each its severity and rule.
  Operation<PlainFindings, FindingList> complete_findings;
};

}  // namespace underlay::protocol
