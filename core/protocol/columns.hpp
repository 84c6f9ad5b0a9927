#pragma once

#include "protocol/file.hpp"

namespace underlay::protocol {

/// Of a chunk, or merged over a column's chunks.
struct Totals {
  uint64_t stored_bytes;
  uint64_t uncompressed_bytes;
  uint64_t num_values;
  vector<string> codecs;
  vector<string> encodings;
  optional<uint64_t> nulls;
  /// For display.
  optional<string> min;
  optional<string> max;
  /// Why the stored bounds, or the null count, may be false, as a clause. Empty when they can be trusted.
  string why_bounds_unreliable;
  string why_nulls_unreliable;
  bool page_index;
  bool bloom_filter;
  bool encrypted;
};

struct ColumnWithTotals {
  Inline<Column> column;
  Inline<Totals> totals;
};

struct ColumnsParams {
  Inline<Window> window;
  Inline<SearchParams> filter;
};

struct ColumnList {
  uint64_t total;
  vector<ColumnWithTotals> columns;
};

struct ColumnParams {
  uint32_t column;
};

struct ChunksParams {
  Inline<Window> window;
  uint32_t column;
};

struct ChunkWithTotals {
  uint32_t row_group;
  uint64_t first_row;
  uint64_t rows;
  optional<string> path;
  Inline<Totals> totals;
};

struct ChunkList {
  uint64_t total;
  vector<ChunkWithTotals> chunks;
};

/// An xmin above xmax wraps around.
struct BoundingBox {
  uint32_t row_group;
  double xmin;
  double xmax;
  double ymin;
  double ymax;
  string path;
};

struct BoundingBoxes {
  /// Null unless the column is a geometry or a geography.
  optional<string> crs;
  vector<BoundingBox> boxes;
};

struct Places {
  vector<Span> spans;
};

struct ColumnOperations {
  Operation<ColumnsParams, ColumnList> columns;
  Operation<ChunksParams, ChunkList> chunks;
  Operation<ColumnParams, BoundingBoxes> bounding_boxes;
  /// The chunks of the leaves `from` to `from + count`.
  Operation<Window, Places> column_places;
};

}  // namespace underlay::protocol
