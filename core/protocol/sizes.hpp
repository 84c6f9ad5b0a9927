#pragma once

#include "protocol/steps.hpp"

namespace underlay::protocol {

struct DepthParams {
  /// "auto", the default, looks inside the pages when that is quick (a small local file) or has been done already.
  Omittable<Word<"auto", "footer", "pages">> depth;
};

using PartCode =
    Word<"dictionary", "data_pages", "page_headers", "levels", "values", "levels_and_values", "page_index",
         "bloom_filter", "metadata_copy", "footer", "key_value_metadata", "magic", "encrypted", "damaged", "unclaimed">;

struct UncompressedSplit {
  uint64_t levels;
  uint64_t values;
};

struct PartSize {
  PartCode part;
  uint64_t bytes;
  /// Null where only the pages could tell.
  optional<uint64_t> uncompressed_bytes;
  /// The node of its first bytes.
  string path;
  /// Of "levels_and_values", which are compressed together: what they expand to.
  Omittable<UncompressedSplit> uncompressed_split;
};

struct SizePart {
  Inline<PartSize> size;
  string_view label;
};

struct SizeLine {
  /// Both are null for a part of the file itself.
  optional<string_view> column;
  optional<uint64_t> column_index;
  Inline<PartSize> size;
  /// Nulls count as values.
  optional<double> bits_per_value;
};

struct ColumnSizes {
  uint64_t index;
  string name;
  string type;
  string codecs;
  string encodings;
  /// Nulls included.
  uint64_t num_values;
  uint64_t bytes;
  uint64_t uncompressed_bytes;
  vector<SizePart> parts;
};

/// The bytes of all parts, the file's own and the columns', add up to `size`.
struct Sizes {
  uint64_t size;
  /// Whether the pages were looked into, which takes reading `page_bytes`.
  bool split;
  uint64_t page_bytes;
  vector<SizePart> file;
  vector<ColumnSizes> columns;
};

struct SizeOperations {
  /// Their bytes add up to the file's size.
  Operation<DepthParams, Nothing, SizeLine> sizes;
  /// The same by column, for display.
  Operation<DepthParams, Sizes> size_table;
};

}  // namespace underlay::protocol
