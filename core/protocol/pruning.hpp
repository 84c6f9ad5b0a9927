#pragma once

#include "protocol/scan.hpp"

namespace underlay::protocol {

struct PredicateList {
  /// As they were typed.
  vector<string> predicates;
};

/// One of a condition's predicates, by its place in `predicates`, under the mechanisms that `prune` names.
struct PruningParams {
  Inline<QueryParams> query;
  Inline<Window> window;
  uint32_t predicate;
  Omittable<string> preset;
  Omittable<string> prune;
};

/// A value, and its place on an axis from 0 to 1.
struct Mark {
  double at;
  string text;
};

/// A row group or a page. The bounds are those of one predicate's column; `read` is the whole condition's verdict.
struct Pruned {
  /// Null when absent or unreliable.
  optional<Mark> min;
  optional<Mark> max;
  uint64_t rows;
  bool read;
  /// "statistics", "bloom" or "page-index".
  optional<string> by;
  string why;
  /// The path of the bytes that decided.
  string node;
};

struct PrunedList {
  uint64_t total;
  uint64_t kept;
  /// Why there is nothing to list.
  optional<string> why_unreliable;
  /// False when values are placed by rank, as text is.
  bool to_scale;
  bool accepts_lowest;
  /// Ascending. Each switches between values that pass and values that fail.
  vector<Mark> endpoints;
  vector<Pruned> items;
};

struct PrunedGroups {
  Inline<PrunedList> list;
  uint64_t kept_rows;
  Omittable<uint64_t> first_kept;
};

struct PrunedPagesParams {
  Inline<PruningParams> pruning;
  uint32_t row_group;
};

struct BloomParams {
  Inline<PruningParams> pruning;
  /// Which of `keys` to probe for.
  uint32_t key;
};

/// A value that the predicate looks for.
struct BloomKey {
  string value;
  string bytes;
  string hash;
};

struct BloomBit {
  uint32_t bit;
  bool set;
};

struct BloomAnswer {
  uint64_t blocks;
  uint64_t block;
  Span span;
  /// One for each of the block's eight words.
  vector<BloomBit> bits;
  bool maybe;
  /// Shares from 0 to 1; estimated from 16 KiB of the filter when `sampled`.
  double fill;
  double false_positive_rate;
  bool sampled;
};

struct NoBloomAnswer {
  string why_unreliable;
};

struct BloomProbes {
  optional<string> why_unreliable;
  vector<BloomKey> keys;
  uint64_t total;
  /// One for each row group of the window.
  vector<variant<BloomAnswer, NoBloomAnswer>> items;
};

struct PruningOperations {
  /// Also checks the query.
  Operation<QueryParams, PredicateList> predicates;
  Operation<PruningParams, PrunedGroups> pruned_groups;
  Operation<PrunedPagesParams, PrunedList> pruned_pages;
  Operation<BloomParams, BloomProbes> bloom_probes;
};

}  // namespace underlay::protocol
