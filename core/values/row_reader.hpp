#pragma once

#include "values/assembler.hpp"

namespace underlay {

/// Reads whole rows of some fields, from any place in a file, decoding only the pages that hold them.
class RowReader {
 public:
  /// A value for people; neither member is set for a null.
  struct Cell {
    std::optional<std::string> text;
    std::optional<Fault> fault;
  };

  /// With `readAhead` it streams through readers of its own. Without, it shares `readers`, for browsing.
  /// `usesPageIndex` applies to readers of its own.
  RowReader(ChunkReaders& readers, Projection projection, std::optional<ReadAhead> readAhead = {},
            bool usesPageIndex = true);
  RowReader(ChunkReaders& readers, const std::vector<const SchemaNode*>& nodes, std::optional<ReadAhead> readAhead = {})
      : RowReader(readers, projectionOf(readers.file().schema(), nodes), readAhead) {}

  /// Goes to a row below File::numRows(). Throws Missing for all its columns at once, never a Fault.
  void load(Work& work, uint64_t row);
  /// After `load`, tells the job what has been found false in the metadata by which rows are numbered, up to this row.
  void reportFindings(Work& work);
  /// The same for the row groups after the last row that was loaded, and for the file's total.
  void reportFindingsToEnd(Work& work);
  /// For a subjob: the row groups of the rows before this one are another's to report.
  void skipFindingsBefore(uint64_t row) { rowGroupsReported_ = row == 0 ? 0 : readers_.file().rowGroupOf(row - 1) + 1; }
  void reportRowGroupsBefore(Work& work, uint32_t end);
  const std::vector<uint32_t>& columns() const [[clang::lifetimebound]] { return columns_; }
  const std::vector<RowShape>& fields() const [[clang::lifetimebound]] { return fields_; }
  /// One a chosen column, in the schema's order.
  std::span<ColumnCursor> cursors() [[clang::lifetimebound]] { return cursors_; }

  /// Appends one field's JSON, or nothing if there is a fault.
  std::optional<Fault> appendJson(const RowShape& field, std::string& out, size_t longest = SIZE_MAX);
  /// The same, for a loop over many rows. The fault lasts until the next call.
  [[gnu::always_inline]] const Fault* appendJson(const RowShape& field, Appender& out, size_t longest = SIZE_MAX) {
    for (uint32_t cursor = field.firstCursor; cursor < field.endCursor; ++cursor) {
      if (cursors_[cursor].fault() != nullptr) return cursors_[cursor].fault();
      cursors_[cursor].rewind();
    }
    const size_t before = out.size();
    try {
      Assembler(cursors_, longest).writeField(field, out);
      return nullptr;
    } catch (Fault& fault) {
      out.truncate(before);
      return keepFault(fault, field);
    }
  }
  /// The value of a node inside the fields read, without the structs around it.
  const RowShape& shapeOf(const SchemaNode& node) const [[clang::lifetimebound]];
  Cell cell(const RowShape& field);

 private:
  void loadAnywhere(Work& work, uint64_t row);
  const Fault* keepFault(Fault& fault, const RowShape& field) [[clang::lifetimebound]];

  ChunkReaders& readers_;
  std::optional<ReadAhead> readAhead_;
  bool usesPageIndex_;
  std::vector<uint32_t> columns_;
  std::vector<RowShape> fields_;
  std::vector<ColumnCursor> cursors_;
  /// The rows of the row group that the cursors are in.
  Span groupRows_;
  uint32_t rowGroup_ = 0;
  uint32_t rowGroupsReported_ = 0;
  uint64_t row_ = 0;
  /// The rows after `row_` and before this are in the run of every cursor; see ColumnCursor::endOfRun.
  uint64_t endOfRun_ = 0;
  bool runIsReported_ = false;
  std::optional<Fault> valueFault_;
};

}  // namespace underlay
