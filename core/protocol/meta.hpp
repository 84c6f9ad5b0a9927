#pragma once

#include "protocol/steps.hpp"

namespace underlay::protocol {

struct SortKey {
  /// The dotted path; null if the schema has no such column.
  optional<string> column;
  bool descending;
  bool nulls_first;
};

struct RowGroupFacts {
  uint64_t num_rows;
  uint64_t stored_bytes;
  uint64_t uncompressed_bytes;
  /// As the writer states it. `check` verifies it.
  vector<SortKey> sorted_by;
};

struct RowGroupList {
  vector<RowGroupFacts> groups;
};

struct ChunkLinesParams {
  /// The dotted path of a leaf or a group; all columns by default.
  Omittable<string> column;
  Omittable<uint64_t> row_group;
};

/// What the footer says of a chunk. What it leaves out, or what needs a key, is null.
struct ChunkLine {
  uint32_t row_group;
  /// The leaf's index.
  uint32_t column;
  string name;
  optional<string> codec;
  vector<string> encodings;
  optional<uint64_t> num_values;
  optional<uint64_t> null_count;
  /// Values as in `rows`.
  Raw min;
  Raw max;
  optional<uint64_t> stored_bytes;
  optional<uint64_t> uncompressed_bytes;
  /// Why the stored bounds, or the null count, may be false.
  optional<string> why_bounds_unreliable;
  optional<string> why_nulls_unreliable;
};

struct DictionaryLine {
  uint32_t row_group;
  uint32_t column;
  /// What data pages call it.
  uint32_t index;
  Raw value;
};

struct MetaOperations {
  Operation<Nothing, RowGroupList> row_group_facts;
  Operation<ChunkLinesParams, Nothing, ChunkLine> chunk_lines;
  /// The entries of each of those chunks that has a dictionary.
  Operation<ChunkLinesParams, Nothing, DictionaryLine> dictionary;
};

}  // namespace underlay::protocol
