#pragma once

#include "protocol/steps.hpp"

namespace underlay::protocol {

struct PagesParams {
  /// A dotted path; all columns by default.
  Omittable<string> column;
};

struct PageLine {
  /// Both are null for a page that was found in a file without a usable footer.
  optional<uint32_t> row_group;
  optional<uint32_t> column;
  /// Thrift's name, or "DAMAGED", "ENCRYPTED" or "UNCLAIMED".
  string type;
  uint64_t start;
  uint64_t body_start;
  uint64_t end;
  optional<uint64_t> num_values;
  optional<Word<"ok", "mismatch">> crc;
  string path;
  optional<string> encoding;
  uint64_t stored_bytes;
  uint64_t uncompressed_bytes;
};

/// From the page's decoded values. Rows count in the whole file.
struct PageDetail {
  Inline<PageLine> page;
  optional<uint64_t> first_row;
  optional<uint64_t> rows;
  optional<uint64_t> nulls;
  optional<string> min;
  optional<string> max;
  optional<Fault> fault;
};

struct PageTableParams {
  Inline<Window> window;
  uint32_t row_group;
  uint32_t column;
};

struct PageTable {
  /// While `complete` is false, only what is known so far: ask for a later window to learn more.
  uint64_t total;
  bool complete;
  vector<PageDetail> pages;
};

struct PageOperations {
  Operation<PagesParams, Nothing, PageLine> pages;
  Operation<PageTableParams, PageTable> page_table;
};

}  // namespace underlay::protocol
