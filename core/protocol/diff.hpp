#pragma once

#include "protocol/sizes.hpp"

namespace underlay::protocol {

/// A property of both files, or of a column of theirs. A side that lacks it is null.
struct Pairing {
  string code;
  string message;
  optional<string> column;
  string label;
  optional<string> a;
  optional<string> b;
};

/// Stored bytes.
struct Sides {
  uint64_t a;
  uint64_t b;
  /// `b - a`.
  int64_t delta;
};

struct PartChange {
  PartCode part;
  string_view label;
  Inline<Sides> sides;
};

/// Of a column, or of one part of the file itself.
struct SizeChange {
  Word<"size"> code;
  string message;
  optional<string> column;
  /// In A.
  optional<uint64_t> column_index;
  Inline<Sides> sides;
  /// Null unless a trial or arithmetic shows that it accounts for most of the difference.
  optional<string> cause;
  /// How much of the difference the cause accounts for.
  optional<uint32_t> cause_percent;
  /// Those that differ, largest difference first.
  vector<PartChange> parts;
};

struct FileSizeChange {
  Word<"file-size"> code;
  string message;
  optional<string> column;
  Inline<Sides> sides;
};

using Difference = variant<Pairing, variant<SizeChange, FileSizeChange>>;

struct Comparison {
  Sides size;
  /// The files' properties and key-value entries, whether they differ or not.
  vector<Pairing> file;
  /// Only what differs: columns added, removed, moved or retyped; and how the others are stored.
  vector<Pairing> schema;
  vector<Pairing> storage;
  /// Largest difference first. Their deltas add up to that of `size`.
  vector<SizeChange> sizes;
};

struct DiffParams {
  Inline<DepthParams> measure;
  /// Only columns that were added, removed, moved or retyped.
  bool schema_only = false;
};

struct DiffOperations {
  /// How the job's other file, B, differs from its own, A.
  Operation<DiffParams, Nothing, Difference> diff;
  /// The same side by side, for display.
  Operation<DiffParams, Comparison> diff_table;
};

}  // namespace underlay::protocol
