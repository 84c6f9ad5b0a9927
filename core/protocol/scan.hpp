#pragma once

#include "protocol/rows.hpp"
#include "protocol/trace.hpp"

namespace underlay::protocol {

/// How the size is learnt: by a HEAD request, at no cost, or from the answer to a request for the last bytes.
using SizeDiscovery = Word<"head", "known", "suffix">;

struct QueryParams {
  /// All by default. The condition's columns are read too.
  Omittable<ColumnNames> columns;
  /// An SQL condition.
  Omittable<string> where;
  /// Set by a Table for each of its files.
  Omittable<InTable> in_table;
};

/// What is left out comes from the preset, or is as in `Strategy`'s comments. "best" searches only what is left out.
struct ScanParams {
  Inline<QueryParams> query;
  bool footer_only = false;
  Omittable<string> preset;
  Omittable<string> size;
  Omittable<Amount> tail;
  Omittable<Amount> gap;
  Omittable<Amount> connections;
  Omittable<string> prune;
  Omittable<bool> bloom_blocks;
  /// Only with `run`.
  Omittable<bool> condition_first;
  /// 20,000 by default.
  Omittable<Amount> latency_us;
  /// Bytes a second on each connection: 100,000,000 by default, and 0 for unlimited.
  Omittable<Amount> bandwidth;
  /// What `effect` compares the plan with: the step before its preset, its preset alone, or itself without pruning.
  Omittable<Word<"step", "options", "pruning">> explain;
  /// Also fetch the plan's bytes, and decode them.
  bool run = false;
  /// With `run`, a checksum of each column's values.
  bool checksum = false;
};

struct ScanListParams {
  Inline<ScanParams> scan;
  /// Asks for the requests, in order of starting, as lines or as packed bulk bytes.
  Omittable<Word<"lines", "packed">> requests;
  Omittable<uint64_t> from;
  Omittable<uint64_t> count;
};

struct Strategy {
  /// "head" by default.
  SizeDiscovery size;
  /// 8 by default.
  uint64_t tail;
  /// "none" by default.
  variant<uint64_t, Word<"none">> gap;
  /// 1 by default.
  uint32_t connections;
  /// "none", or some of "statistics,bloom,page-index", which is the default.
  string prune;
  bool bloom_blocks;
  bool condition_first;
};

struct PlanSummary {
  uint64_t request_count;
  uint64_t bytes;
  /// Set where an engine's reads depend on the data. `bytes` is then the most, until a run settles it.
  Omittable<uint64_t> least_bytes;
  uint64_t elapsed_us;
  /// The requests that follow one another on the slowest path. The rest of the time is transfer.
  uint64_t waits;
  Strategy strategy;
  uint64_t latency_us;
  uint64_t bandwidth;
  /// Why "best" chose it.
  optional<string> why;
  /// With `explain`: what the strategy's options achieve on this file, or why they do not.
  Omittable<string> effect;
};

/// Over every decoded value but the nulls, in any order. Values count in their physical form.
struct ColumnChecksum {
  string column;
  uint64_t values;
  /// Their total length, without length prefixes. A boolean is one byte of 0 or 1.
  uint64_t bytes;
  /// In decimal, modulo 2^64. For INT32, INT64, FLOAT and DOUBLE, the sum of the values' bits read as unsigned integers
  /// of that width: numpy's `a.view("u4").sum(dtype="u8")`. For every other type, the sum of all their bytes.
  string sum;
};

struct RowGroupMatches {
  uint32_t row_group;
  uint64_t matches;
  /// For each predicate, the decoded rows that pass it.
  vector<uint64_t> passing;
};

/// What only a run knows.
struct RunResults {
  uint64_t matches;
  /// Those in which the condition was evaluated.
  vector<RowGroupMatches> row_groups;
  Omittable<vector<ColumnChecksum>> checksums;
};

struct ScanSummary {
  Inline<PlanSummary> plan;
  Omittable<Inline<RunResults>> run;
};

struct GapCurve {
  vector<PlanSummary> points;
  /// Latency × bandwidth.
  uint64_t break_even;
};

struct Preset {
  string name;
  /// The sequence for reads without a condition, the sequence for those with one, a model of an engine, or the search.
  Word<"layout", "query", "engine", "best"> family;
  string title;
  /// What the reader does with any file.
  string about;
};

struct PresetList {
  vector<Preset> presets;
};

struct FirstReadParams {
  Inline<ScanParams> scan;
  /// Some presets size the tail by it, once it is known.
  Omittable<uint64_t> file_size;
};

struct FirstRead {
  SizeDiscovery discovery;
  uint64_t tail;
  /// The option of that name, as a number.
  uint64_t bandwidth;
};

struct ScanOperations {
  /// Plans from metadata alone, unless it is told to `run`.
  Operation<ScanListParams, ScanSummary, TracedRequest> scan;
  /// The same query at each of a range of gaps, for 1, 4 and 16 connections.
  Operation<ScanParams, GapCurve> gap_curve;
  Operation<Nothing, PresetList> presets;
  /// How a strategy opens a file. The file need not be open.
  Operation<FirstReadParams, FirstRead> first_read;
};

}  // namespace underlay::protocol
