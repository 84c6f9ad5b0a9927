#include "api/operations.hpp"
#include "format/column_names.hpp"
#include "format/row_count.hpp"
#include "structure/locate.hpp"

namespace underlay {
namespace {

/// A column by name, or a top-level field by index.
const SchemaNode& cellNodeParam(const File& file, const Json& params) {
  const auto fields = file.schema().fields();
  const SchemaNode& node = params.contains("field") ? *fields[countParam(params, "field", fields.size())]
                                                    : findNode(file.schema(), params.at("column").get<std::string>());
  if (node.columnCount == 0) throwMisuse("unknown-column", node.dottedName() + " is a group with no columns");
  if (countParam(params, "row") < file.numRows()) return node;
  // The row may be among those that a damaged footer has lost, or that a false count leaves out.
  if (file.fault()) throw Fault(*file.fault());
  for (uint32_t group = 0; group < file.rowGroups().size(); ++group) {
    if (const auto fault = rowGroupCountFault(file, file.chunk({group, node.firstColumn}))) throw Fault(*fault);
  }
  if (const auto fault = fileCountFault(file)) throw Fault(*fault);
  return node;
}

Json valueSpanJson(Work& work, Tree& tree, const ValueSpan& span) {
  return object({{"role", span.role},
                 {"path", span.path},
                 {"space", spaceToJson(span.space)},
                 {"start", span.bytes.start},
                 {"end", span.bytes.end},
                 {"bit_start", span.bits ? Json(span.bits->start) : Json()},
                 {"bit_end", span.bits ? Json(span.bits->end) : Json()},
                 {"msb_first", span.mostSignificantFirst},
                 {"column", span.column},
                 {"text", span.text},
                 {"stored", tree.storedSpan(work, span.space, span.bytes)}});
}

Json locate(Work& work, FileState& session, const Json& params) {
  LoadedFile& open = session.readable();
  const SchemaNode& node = cellNodeParam(open.file, params);
  RowReader reader(open.readers, {&node});
  reader.load(work, countParam(params, "row", open.file.numRows()));
  const RowShape& shape = reader.shapeOf(node);
  const RowReader::Cell cell = reader.cell(shape);
  if (cell.fault) throw Fault(*cell.fault);

  const Span window = entryWindow(optionalParam<uint64_t>(params, "offset").value_or(0),
                                  optionalParam<uint64_t>(params, "limit"), node.columnCount);
  std::vector<ValueSpan> located;
  uint64_t entries = 0;
  for (const ColumnCursor& cursor : reader.cursors())
    entries = std::max(entries, locateRow(work, open.tree, open.readers, cursor, window, located));
  Json spans = Json::array();
  for (const ValueSpan& span : located) spans.push_back(valueSpanJson(work, open.tree, span));
  Json applied;
  if (!window.contains(Span{0, entries})) (applied = window.clippedTo({0, entries}))["entries"] = entries;

  reader.reportFindings(work);
  if (params.value("line", true)) {
    std::string line = R"({"value":)";
    if (std::optional<Fault> fault = reader.appendJson(shape, line)) throw *std::move(fault);
    (line += R"(,"spans":)") += dump(spans);
    if (!applied.is_null()) (line += R"(,"window":)") += dump(applied);
    work.output = std::move(line += "}\n");
  }
  return object({{"text", cell.text}, {"spans", std::move(spans)}, {"window", std::move(applied)}});
}

Json cellText(Work& work, FileState& session, const Json& params) {
  LoadedFile& open = session.readable();
  const SchemaNode& node = cellNodeParam(open.file, params);
  RowReader reader(open.readers, {&node});
  reader.load(work, countParam(params, "row", open.file.numRows()));
  return object({{"text", wholeCellText(reader, reader.shapeOf(node))}});
}

constexpr Operation kCellOperations[] = {{"locate", stateless<locate>}, {"cell_text", stateless<cellText>}};

}  // namespace

Operations cellOperations() { return kCellOperations; }

}  // namespace underlay
