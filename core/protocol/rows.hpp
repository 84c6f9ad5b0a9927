#pragma once

#include "protocol/columns.hpp"
#include "protocol/table_definition.hpp"

namespace underlay::protocol {

/// Dotted paths: an array of them, or one string with commas between.
using ColumnNames = variant<string, vector<string>>;

/// A top-level field: a column of the table of rows.
struct Field {
  uint32_t index;
  string name;
  string type;
  bool numeric;
  /// Its leaves are the columns `first_column` to `first_column + columns`.
  uint32_t first_column;
  uint32_t columns;
  /// Whether its values are shown as JSON: it is a list, a map, a struct or a Variant.
  bool nested;
  /// The keys that lead from a row to each of its 64-bit integers, passing through any arrays.
  vector<vector<string>> int64_paths;
  /// The same for its bytes that are not text, and have no other type.
  vector<vector<string>> binary_paths;
};

struct FieldsParams {
  Omittable<ColumnNames> columns;
};

struct FieldList {
  vector<Field> fields;
  /// A name that two of them, or two members of one struct, share. An object can then hold only one of the two.
  optional<string> repeated_name;
};

/// The code "unplaced-rows" means that the cell's bytes may be intact, but damage elsewhere hides which they are.
struct UnreadableCell {
  Fault fault;
};

/// Text for display, cut when long; null for a null; or why the cell cannot be read.
using Cell = variant<optional<string>, UnreadableCell>;

struct CellsParams {
  Inline<Window> window;
  vector<uint32_t> fields;
};

struct CellGrid {
  vector<vector<Cell>> rows;
};

struct RowParams {
  uint64_t row;
};

struct RowsParams {
  /// All by default.
  Omittable<ColumnNames> columns;
  /// An SQL condition.
  Omittable<string> where;
  /// As in `scan`. Without "page-index", pages are also found by walking and not by the OffsetIndex.
  Omittable<string> prune;
  Omittable<uint64_t> offset;
  Omittable<uint64_t> limit;
  /// Records of CSV in place of JSON. "spreadsheet" puts an apostrophe before text that looks like a formula.
  Omittable<Word<"plain", "spreadsheet">> csv;
  /// Set by a Table for each of its files.
  Omittable<InTable> in_table;
};

/// A value for each top-level field.
using Row = std::map<string, Raw>;

struct RowCells {
  uint64_t row;
  vector<Cell> cells;
};

struct CellParams {
  uint64_t row;
  /// The dotted path of a leaf or a group. Give this or `field`.
  Omittable<string> column;
  Omittable<uint32_t> field;
};

struct LocateParams {
  Inline<CellParams> cell;
  /// They choose among the entries of a list: by default, the first 1,000.
  Omittable<uint64_t> offset;
  Omittable<uint64_t> limit;
};

struct ValueSpan {
  /// "value", "definition_level", "repetition_level", "dictionary_index", "length" or "prefix_length".
  string role;
  string path;
  string space;
  Inline<Span> span;
  /// Counted from the first bit of `start`; null when the whole bytes belong to it.
  optional<uint64_t> bit_start;
  optional<uint64_t> bit_end;
  /// A byte's first bit is its least significant, except in legacy BIT_PACKED levels.
  bool msb_first;
  uint32_t column;
  /// What these bits say, such as "run of 14 × definition level 1".
  string text;
  /// The stored bytes of the file that hold it: itself, or its compressed or encrypted body.
  Span stored;
};

/// The entries `start` to `end` of each column. The longest column has `entries`.
struct EntryWindow {
  Inline<Span> span;
  uint64_t entries;
};

struct CellSpans {
  vector<ValueSpan> spans;
  /// Set when `spans` covers only some entries of a list.
  Omittable<EntryWindow> window;
};

struct LocatedValue {
  Raw value;
  Inline<CellSpans> place;
};

struct LocatedCell {
  /// For display, and cut when long.
  optional<string> text;
  Inline<CellSpans> place;
};

struct CellText {
  string text;
};

struct RowOperations {
  Operation<FieldsParams, FieldList> fields;
  /// Decodes only the pages that hold these rows of these fields.
  Operation<CellsParams, CellGrid> cells;
  /// Where a row lies in the file: the page that holds it in each column.
  Operation<RowParams, Places> row_places;
  /// A damaged cell's key is left out, and reported as a fault.
  Operation<RowsParams, Nothing, Row> rows;
  /// The same rows for display.
  Operation<RowsParams, Nothing, RowCells> row_cells;
};

struct CellOperations {
  /// One line, with the whole value.
  Operation<LocateParams, Nothing, LocatedValue> locate;
  /// The same for display.
  Operation<LocateParams, LocatedCell> locate_cell;
  /// A cell's whole text. It fails with "over-limit" rather than cut it.
  Operation<CellParams, CellText> cell_text;
};

}  // namespace underlay::protocol
