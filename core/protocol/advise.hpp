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
  /// Empty where the gain cannot be computed.
  vector<Estimate> estimates;
  /// The engine and network that estimates of reads are simulated for.
  optional<string> model;
  WriterRemedies writers;
};

struct AdviceSummary {
  /// The large columns whose values could not be looked at.
  vector<string> unseen;
};

struct AdviceOperations {
  /// Weightiest first. It reads the footer and a bounded sample.
  Operation<QueryParams, AdviceSummary, Advice> advise;
};

}  // namespace underlay::protocol
