#include "api/cost.hpp"
#include "api/field_list.hpp"
#include "api/operation.hpp"
#include "api/scan_params.hpp"
#include "api/translate.hpp"
#include "format/column_names.hpp"
#include "scan/csv_rows.hpp"
#include "scan/json_rows.hpp"
#include "table/file_binding.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

constexpr uint64_t kMaxCellRows = 10'000;

protocol::Cell displayedCell(RowReader::Cell cell) {
  if (cell.fault) return protocol::UnreadableCell{translate(*cell.fault)};
  return std::move(cell.text);
}

protocol::FieldList fields(Call& call, const protocol::FieldsParams& params) {
  const Schema& schema = call.file.readable().file.schema();
  return fieldListOf(projectionOf(schema, findNodes(schema, joinedNames(params.columns))).fields);
}

class CellsJob {
 public:
  CellsJob(Call& call, const protocol::CellsParams& params)
      : window_(itemsIn(params.window, call.file.readable().file.numRows())),
        reader_(call.file.opened().readers, fieldsAt(call.file.opened().file, params.fields)) {}

  protocol::CellGrid operator()(Call& call) {
    auto& rows = grid_.rows;
    while (rows.size() < std::min(window_.size(), kMaxCellRows)) {
      reader_.load(call.work, window_.start + rows.size());
      rows.emplace_back();
      for (const RowShape& field : reader_.fields()) rows.back().push_back(displayedCell(reader_.cell(field)));
      call.work.checkpoint("Decoding rows", rows.size(), window_.size());
    }
    return std::move(grid_);
  }

 private:
  static std::vector<const SchemaNode*> fieldsAt(const File& file, const std::vector<uint32_t>& indexes) {
    const auto all = file.schema().fields();
    std::vector<const SchemaNode*> nodes;
    for (const uint32_t index : indexes) nodes.push_back(all[requireBelow("field", index, all.size())]);
    return nodes;
  }

  Span window_;
  RowReader reader_;
  protocol::CellGrid grid_;
};

class RowPlacesJob {
 public:
  RowPlacesJob(Call& call, const protocol::RowParams& params)
      : row_(requireBelow("row", params.row, call.file.readable().file.numRows())) {}

  protocol::Places operator()(Call& call) {
    constexpr uint32_t kColumnsAtOnce = 256;
    LoadedFile& open = call.file.opened();
    const auto columns = static_cast<uint32_t>(open.file.schema().columns().size());
    while (next_ < columns) {
      const uint32_t end = std::min(next_ + kColumnsAtOnce, columns);
      std::vector<Span> found;
      MissingRangeCollector ranges;
      for (uint32_t column = next_; column < end; ++column)
        ranges.attempt([&] { found.push_back(open.readers.bytesOfRow(call.work, row_, column)); });
      ranges.finish();
      std::ranges::copy_if(found, std::back_inserter(places_.spans), [](Span span) { return !span.empty(); });
      next_ = end;
      call.work.checkpoint("Finding the row's pages", next_, columns);
    }
    return std::move(places_);
  }

 private:
  uint64_t row_;
  uint32_t next_ = 0;
  protocol::Places places_;
};

class RowsJob {
 public:
  RowsJob(Call& call, const protocol::RowsParams& params)
      : rows_(call.work, call.file.readable().readers, queryOf(call, params)), params_(params) {
    if (const std::optional<Span> rows = rows_.knownRows())
      announceCost(call.work, call.file.opened().file, "Reading " + plural(rows->size(), "row"),
                   rows_.reader().columns(), *rows);
  }

  protocol::Nothing operator()(Call& call, Lines<protocol::Row> /*lines*/) {
    if (params_.csv) {
      writeCsvRows(call.work, rows_, params_.csv->text() == "spreadsheet");
      return {};
    }
    if (const auto name = std::exchange(hasBegun_, true) ? std::nullopt : repeatedName(rows_.reader().fields())) {
      call.work.warnings.push_back(
          format("Two columns are named {}. Both are written under that key, and most JSON parsers keep only the last.",
                 *name));
    }
    writeJsonRows(call.work, rows_);
    return {};
  }

  protocol::Nothing operator()(Call& call, Lines<protocol::RowCells> lines) {
    rows_.run(call.work, [&](uint64_t row) {
      protocol::RowCells line{.row = row};
      for (const RowShape& field : rows_.reader().fields()) {
        RowReader::Cell cell = rows_.reader().cell(field);
        if (cell.fault) rows_.report(call.work, line.cells.size(), *cell.fault);
        line.cells.push_back(displayedCell(std::move(cell)));
      }
      lines.add(line);
    });
    return {};
  }

 private:
  RowQuery queryOf(Call& call, const protocol::RowsParams& params) {
    const Schema& schema = call.file.readable().file.schema();
    const std::string where = params.where.value_or("");
    RowQuery query{.prune = params.prune ? parsePruning(*params.prune) : Pruning{},
                   .offset = params.offset.value_or(0),
                   .limit = params.limit.value_or(UINT64_MAX)};
    if (!params.in_table) {
      query.condition = parseCondition(schema, where);
      query.projection = projectionOf(schema, findNodes(schema, joinedNames(params.columns), &call.work.warnings));
      return query;
    }
    binding_.emplace(params.in_table->table, params.in_table->partition, schema);
    BoundCondition bound = binding_->bind(where);
    query.condition = std::move(bound.condition);
    if (bound.matchesNoRow) {
      query.limit = 0;
    } else {
      query.projection = binding_->project(call.work, joinedNames(params.columns));
    }
    return query;
  }

  std::optional<table::FileBinding> binding_;
  RowSelection rows_;
  const protocol::RowsParams& params_;
  bool hasBegun_ = false;
};

}  // namespace

BeginJob findRowOperation(std::string_view name) {
  static constexpr protocol::RowOperations kTable{
      .fields = Stateless<fields>(),
      .cells = Resumable<CellsJob>(),
      .row_places = Resumable<RowPlacesJob>(),
      .rows = Resumable<RowsJob>(),
      .row_cells = Resumable<RowsJob>(),
  };
  return findIn(kTable, name);
}

}  // namespace underlay
