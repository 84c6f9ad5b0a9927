#include "api/operation.hpp"
#include "api/translate.hpp"
#include "format/column_names.hpp"
#include "format/row_count.hpp"
#include "structure/locate.hpp"

namespace underlay {
namespace {

/// A column by name, or a top-level field by index.
const SchemaNode& nodeOfCell(Work& work, const File& file, const protocol::CellParams& cell) {
  if (cell.field.has_value() == cell.column.has_value()) throwMisuse("bad-request", "give either a column or a field");
  const auto fields = file.schema().fields();
  const SchemaNode& node = cell.field ? *fields[requireBelow("field", *cell.field, fields.size())]
                                      : findNode(file.schema(), *cell.column, &work.warnings);
  if (node.columnCount == 0) throwMisuse("unknown-column", "the group " + node.dottedName() + " has no columns");
  if (cell.row < file.numRows()) return node;
  // The row may be among those that a damaged footer has lost, or that a false count leaves out.
  if (file.fault()) throw Fault(*file.fault());
  for (uint32_t group = 0; group < file.rowGroups().size(); ++group) {
    if (const auto fault = rowGroupCountFault(file, file.chunk({group, node.firstColumn}))) throw Fault(*fault);
  }
  if (const auto fault = fileCountFault(file)) throw Fault(*fault);
  requireBelow("row", cell.row, file.numRows());
  return node;
}

/// One cell, decoded. Making it may throw Missing or Pause.
struct LoadedCell {
  LoadedCell(Call& call, const protocol::CellParams& cell)
      : node(nodeOfCell(call.work, call.file.readable().file, cell)), reader(call.file.opened().readers, {&node}) {
    reader.load(call.work, cell.row);
  }

  const SchemaNode& node;
  RowReader reader;
};

protocol::LocatedCell locateIn(Call& call, LoadedCell& loaded, const protocol::LocateParams& params) {
  LoadedFile& open = call.file.opened();
  const RowReader::Cell cell = loaded.reader.cell(loaded.reader.shapeOf(loaded.node));
  if (cell.fault) throw Fault(*cell.fault);

  const Span window = entryWindow(params.offset.value_or(0), params.limit, loaded.node.columnCount);
  std::vector<ValueSpan> spans;
  uint64_t entries = 0;
  for (const ColumnCursor& cursor : loaded.reader.cursors())
    entries = std::max(entries, locateRow(call.work, open.tree, open.readers, cursor, window, spans));
  protocol::LocatedCell located{.text = cell.text};
  for (const ValueSpan& span : spans) {
    located.place.spans.push_back({.role = std::string(span.role),
                                   .path = span.path,
                                   .space = spaceName(span.space),
                                   .span = span.bytes,
                                   .bit_start = span.bits.transform([](Span bits) { return bits.start; }),
                                   .bit_end = span.bits.transform([](Span bits) { return bits.end; }),
                                   .msb_first = span.mostSignificantFirst,
                                   .column = span.column,
                                   .text = span.text,
                                   .stored = open.tree.storedSpan(call.work, span.space, span.bytes)});
  }
  if (!window.contains(Span{0, entries}))
    located.place.window = protocol::EntryWindow{window.clippedTo({0, entries}), entries};
  loaded.reader.reportFindings(call.work);
  return located;
}

protocol::LocatedCell locateCell(Call& call, const protocol::LocateParams& params) {
  LoadedCell loaded(call, params.cell);
  return locateIn(call, loaded, params);
}

class LocateJob {
 public:
  LocateJob(Call& /*call*/, const protocol::LocateParams& params) : params_(params) {}

  protocol::Nothing operator()(Call& call, Lines<protocol::LocatedValue> lines) const {
    LoadedCell loaded(call, params_.cell);
    protocol::LocatedValue line{.place = locateIn(call, loaded, params_).place};
    if (auto fault = loaded.reader.appendJson(loaded.reader.shapeOf(loaded.node), line.value.text))
      throw *std::move(fault);
    lines.add(line);
    return {};
  }

 private:
  const protocol::LocateParams& params_;
};

protocol::CellText cellText(Call& call, const protocol::CellParams& params) {
  LoadedCell loaded(call, params);
  return {wholeCellText(loaded.reader, loaded.reader.shapeOf(loaded.node))};
}

}  // namespace

BeginJob findCellOperation(std::string_view name) {
  static constexpr protocol::CellOperations kTable{
      .locate = Resumable<LocateJob>(),
      .locate_cell = Stateless<locateCell>(),
      .cell_text = Stateless<cellText>(),
  };
  return findIn(kTable, name);
}

}  // namespace underlay
