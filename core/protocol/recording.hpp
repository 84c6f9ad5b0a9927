#pragma once

#include "protocol/scan.hpp"

namespace underlay::protocol {

struct AttributeParams {
  Inline<QueryParams> query;
  /// The bytes that real requests brought, in order of starting. Each range is in the file, and not empty.
  vector<Span> ranges;
};

/// Each byte is in one count.
struct ByteSplit {
  /// The footer, the indexes that prune the query, and the pages that those leave.
  uint64_t needed_bytes;
  /// Between two ranges of one request that are needed or not pruned.
  uint64_t gap_bytes;
  /// An earlier request had brought them.
  uint64_t repeated_bytes;
  /// The query's columns, in rows that the metadata rules out.
  uint64_t unpruned_bytes;
  uint64_t unasked_bytes;
};

struct AttributedRange {
  Phase phase;
  string label;
  string why;
  ByteSplit split;
  /// `unpruned_bytes`, by the first mechanism that rules them out.
  uint64_t by_statistics;
  uint64_t by_bloom;
  uint64_t by_page_index;
  uint64_t gaps;
  /// Those of `repeated_bytes` that came with the footer.
  uint64_t repeated_from_tail;
  bool begins_footer;
  /// It stops where no reader of Parquet would, and past what was of use.
  bool reads_ahead;
};

struct RecordingOperations {
  /// What each range holds, and what a query makes of it. It reads only metadata.
  Operation<AttributeParams, Nothing, AttributedRange> attribute;
};

}  // namespace underlay::protocol
