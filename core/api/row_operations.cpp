#include "api/cost.hpp"
#include "api/operations.hpp"
#include "api/scan_params.hpp"
#include "bytes/utf8.hpp"
#include "format/column_names.hpp"
#include "scan/json_rows.hpp"
#include "text/format.hpp"
#include "values/row_reader.hpp"
#include "values/value_text.hpp"

namespace underlay {
namespace {

constexpr uint64_t kMaxCellRows = 10'000;

std::vector<const SchemaNode*> columnsParam(const File& file, const Json& params,
                                            std::vector<std::string>* warnings = nullptr) {
  return findNodes(file.schema(), optionalParam<std::string>(params, "columns").value_or(""), warnings);
}

Json cellJson(const RowReader::Cell& cell) { return cell.fault ? object({{"fault", *cell.fault}}) : Json(cell.text); }

Json fields(Work& /*work*/, FileState& session, const Json& params) {
  LoadedFile& open = session.readable();
  const RowReader reader(open.readers, columnsParam(open.file, params));
  Json listed = Json::array();
  for (const RowShape& shape : reader.fields()) {
    const SchemaNode& node = *shape.node;
    listed.push_back(object({{"index", node.field},
                             {"name", utf8(asBytes(node.name))},
                             {"type", (node.isRepeated() ? "repeated " : "") + typeName(node)},
                             {"numeric", isNumeric(node)},
                             {"first_column", node.firstColumn},
                             {"columns", node.columnCount}}));
  }
  return object({{"fields", std::move(listed)}});
}

const SchemaNode& fieldAt(const File& file, const Json& index) {
  return *file.schema().fields()[countParam(object({{"field", index}}), "field", file.schema().fields().size())];
}

class CellWindow {
 public:
  CellWindow(Work& /*work*/, FileState& session, const Json& params)
      : window_(windowParam(params, session.readable().file.numRows())),
        reader_(session.opened().readers, fieldsOf(session.opened().file, params)) {}

  Json operator()(Work& work) {
    while (rows_.size() < std::min(window_.size(), kMaxCellRows)) {
      reader_.load(work, window_.start + rows_.size());
      Json& row = rows_.emplace_back(Json::array());
      for (const RowShape& field : reader_.fields()) row.push_back(cellJson(reader_.cell(field)));
      work.checkpoint("Decoding rows", rows_.size(), window_.size());
    }
    return object({{"rows", std::move(rows_)}});
  }

 private:
  static std::vector<const SchemaNode*> fieldsOf(const File& file, const Json& params) {
    std::vector<const SchemaNode*> nodes;
    for (const Json& index : params.at("fields")) nodes.push_back(&fieldAt(file, index));
    return nodes;
  }

  Span window_;
  RowReader reader_;
  Json rows_ = Json::array();
};

class RowPlaces {
 public:
  RowPlaces(Work& /*work*/, FileState& session, const Json& params)
      : open_(session.readable()), row_(countParam(params, "row", open_.file.numRows())) {}

  Json operator()(Work& work) {
    constexpr uint32_t kColumnsAtOnce = 256;
    const File& file = open_.file;
    const auto columns = static_cast<uint32_t>(file.schema().columns().size());
    while (next_ < columns) {
      const uint32_t end = std::min(next_ + kColumnsAtOnce, columns);
      std::vector<Span> found;
      MissingRangeCollector ranges;
      for (uint32_t column = next_; column < end; ++column)
        ranges.attempt([&] { found.push_back(open_.readers.bytesOfRow(work, row_, column)); });
      ranges.finish();
      std::ranges::copy_if(found, std::back_inserter(spans_), [](Span span) { return !span.empty(); });
      next_ = end;
      work.checkpoint("Finding the row's pages", next_, columns);
    }
    return object({{"spans", spans_}});
  }

 private:
  LoadedFile& open_;
  uint64_t row_;
  uint32_t next_ = 0;
  std::vector<Span> spans_;
};

class RowLines {
 public:
  RowLines(Work& work, FileState& session, const Json& params)
      : forDisplay_(params.at("op") == "row_cells"),
        rows_(session.readable().readers, queryOf(work, session.readable().file, params)) {
    const File& file = session.opened().file;
    if (const std::optional<Span> rows = rows_.knownRows())
      announceCost(work, file, "Reading " + plural(rows->size(), "row"), columnsOf(columnsParam(file, params)), *rows);
  }

  Json operator()(Work& work) {
    if (forDisplay_) {
      rows_.run(work, [&](uint64_t row) { writeCells(work, row); });
    } else {
      writeJsonRows(work, rows_);
    }
    return Json::object();
  }

 private:
  static RowQuery queryOf(Work& work, const File& file, const Json& params) {
    auto condition = parseCondition(file.schema(), optionalParam<std::string>(params, "where").value_or(""));
    return {.nodes = columnsParam(file, params, &work.warnings),
            .condition = std::move(condition),
            .prune = scanOptions(params, file.source().size).strategy.prune,
            .offset = optionalParam<uint64_t>(params, "offset").value_or(0),
            .limit = optionalParam<uint64_t>(params, "limit").value_or(UINT64_MAX)};
  }

  void writeCells(Work& work, uint64_t row) {
    Json cells = Json::array();
    for (const RowShape& field : rows_.reader().fields()) {
      const RowReader::Cell cell = rows_.reader().cell(field);
      if (cell.fault) rows_.report(work, cells.size(), *cell.fault);
      cells.push_back(cellJson(cell));
    }
    writeLine(work, object({{"row", row}, {"cells", std::move(cells)}}));
  }

  bool forDisplay_;
  RowSelection rows_;
};

constexpr Operation kRowOperations[] = {
    {"fields", stateless<fields>}, {"cells", resumable<CellWindow>},   {"row_places", resumable<RowPlaces>},
    {"rows", resumable<RowLines>}, {"row_cells", resumable<RowLines>},
};

}  // namespace

Operations rowOperations() { return kRowOperations; }

}  // namespace underlay
