#pragma once

#include "protocol/scan.hpp"

namespace underlay::protocol {

/// What one figure would become if the advice were followed.
struct Estimate {
  Word<"file_bytes", "footer_bytes", "page_header_bytes", "read_bytes", "requests", "elapsed_us"> measure;
  uint64_t before;
  uint64_t after;
};

/// A fact, with the node whose bytes show it.
struct Evidence {
  string text;
  string path;
};

/// Where a writer has no option, the note says so.
struct WriterRemedy {
  optional<string> option;
  optional<string> note;
};

struct WriterRemedies {
  WriterRemedy pyarrow;
  WriterRemedy duckdb;
  WriterRemedy polars;
  WriterRemedy spark;
};

struct Advice {
  string code;
  string message;
  /// The first of `columns`; null when it concerns the whole file.
  optional<string> column;
  vector<string> columns;
  string title;
  vector<Evidence> evidence;
  /// Of its option alone. Empty where the gain cannot be computed.
  vector<Estimate> estimates;
  /// The engine and network that estimates of reads are simulated for.
  optional<string> model;
  WriterRemedies writers;
};

using WriterName = Word<"pyarrow", "duckdb", "polars", "spark">;
/// The numbers of the two Zstandards are levels. gzip is tried at level 6, and Brotli at 5.
using Compression = Word<"none", "snappy", "lz4", "zstd-1", "zstd-3", "gzip", "brotli">;

struct AdviceParams {
  Inline<QueryParams> query;
  /// The engine that runs the query. Without one, the plan relies on row-group statistics alone.
  Omittable<string> preset;
  /// The writer that the plan is for: "pyarrow" by default.
  Omittable<WriterName> writer;
  /// Leaves out the trials, and so the plan. Only the footer and a few page headers are read.
  bool footer_only = false;
};

struct PlannedColumn {
  vector<string> path;
  /// As it is today.
  string physical_type;
  string logical_type;
  string encoding;
  Compression codec;
  bool statistics;
  /// The distinct values to size its Bloom filters for; 0 for none.
  uint64_t filter_values;
};

struct DeclaredOrder {
  int64_t column;
  bool descending;
  bool nulls_first;
};

struct TriedLayout {
  uint64_t row_group_rows;
  bool sorted;
  bool page_index;
  bool bloom;
  uint64_t file_bytes;
  uint64_t read_bytes;
};

/// Every setting for writing the file again with all the advice applied, in one writer.
struct RewritePlan {
  WriterName writer;
  /// "file_bytes" and, with a condition, the simulated read.
  vector<Estimate> estimates;
  optional<string> model;
  /// For a writer that has one for all columns.
  Compression codec;
  uint64_t row_group_rows;
  /// The index of a column.
  optional<uint32_t> sort_by;
  /// Whether DuckDB or Spark is to write its version 2, which has the delta encodings.
  bool version2;
  uint64_t dictionary_entries;
  uint64_t dictionary_bytes;
  bool page_index;
  vector<PlannedColumn> columns;
  /// These four are as the file has them today.
  vector<DeclaredOrder> declared_order;
  bool pages_v2;
  bool checksums;
  bool encrypted;
  /// The share of the rows that the trials drew on.
  double sampled;
  /// The smallest file that any trial of the present order gave.
  uint64_t smallest_bytes;
  vector<TriedLayout> layouts;
};

/// A narrower type that holds every sampled value, with the column's smallest size without and with it.
struct TypeChange {
  string column;
  string_view type;
  uint64_t before;
  uint64_t after;
};

struct AdviceSummary {
  /// The large columns whose values could not be looked at.
  vector<string> unseen;
  /// Null where no trial was run.
  optional<RewritePlan> plan;
  /// They would change the schema, so they are no part of the plan.
  vector<TypeChange> type_changes;
  /// The most that trials read.
  uint64_t sample_bytes;
};

struct WhatIfParams {
  Inline<QueryParams> query;
  Omittable<string> preset;
  /// The present size by default.
  Omittable<uint64_t> row_group_rows;
};

struct TriedEncoding {
  /// Thrift's name.
  string encoding;
  /// Whether the dictionary stops at 1 MiB, and the rest is PLAIN.
  bool falls_back;
  Compression codec;
  uint64_t bytes;
  /// By Underlay's decoders on this machine, for the whole column.
  uint64_t decode_us;
};

struct TriedColumn {
  string column;
  /// As it is stored today.
  uint64_t bytes;
  vector<TriedEncoding> trials;
};

/// The whole file under one codec and one choice of encodings, as pyarrow would write it.
struct WhatIf {
  bool sorted;
  Compression codec;
  /// A column whose type lacks the encoding keeps its own.
  Word<"present", "smallest", "plain", "dictionary", "delta", "split"> encoding;
  uint64_t file_bytes;
  uint64_t read_bytes;
  uint64_t requests;
  /// When the footer, the indexes and the data have arrived.
  vector<uint64_t> ends_us;
  uint64_t decode_us;
};

struct WhatIfTable {
  uint64_t row_group_rows;
  optional<string> sort_by;
  string model;
  /// The file as it is.
  WhatIf present;
  vector<WhatIf> choices;
  /// The largest, in the rows' own order.
  vector<TriedColumn> columns;
};

struct AdviceOperations {
  /// Weightiest first. It reads the footer and a bounded sample.
  Operation<AdviceParams, AdviceSummary, Advice> advise;
  /// Tries every encoding under every codec, on the same sample.
  Operation<WhatIfParams, WhatIfTable> what_if;
};

}  // namespace underlay::protocol
