#include "api/cost.hpp"
#include "api/operations.hpp"
#include "bytes/utf8.hpp"
#include "format/column_names.hpp"
#include "scan/matching_rows.hpp"
#include "structure/locate.hpp"
#include "text/format.hpp"
#include "values/row_reader.hpp"
#include "values/scalar_text.hpp"
#include "values/value_text.hpp"

namespace underlay {
namespace {

constexpr uint64_t kMaxCellRows = 10'000;
/// The page lists a cell's spans; the command gives all of a very long list.
constexpr size_t kMaxSpansOfField = 500;
constexpr size_t kMaxSpans = 1'000'000;

std::vector<const SchemaNode*> columnsParam(const File& file, const Json& params) {
  return findNodes(file.schema(), optionalParam<std::string>(params, "columns").value_or(""));
}

Json cellJson(const RowReader::Cell& cell) { return cell.fault ? object({{"fault", *cell.fault}}) : Json(cell.text); }

Json fields(ReaderState& session, const Json& params) {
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
  CellWindow(ReaderState& session, const Json& params)
      : window_(windowParam(params, session.readable().file.numRows())),
        reader_(session.opened().readers, fieldsOf(session.opened().file, params)) {}

  Json operator()(Work& work) {
    while (rows_.size() < std::min(window_.size(), kMaxCellRows)) {
      reader_.load(window_.start + rows_.size());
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

Json locate(ReaderState& session, const Json& params) {
  LoadedFile& open = session.readable();
  const bool byField = params.contains("field");
  const SchemaNode& node = byField ? fieldAt(open.file, params["field"])
                                   : findNode(open.file.schema(), params.at("column").get<std::string>());
  // The row may be among those that a damaged footer has lost.
  if (open.file.fault() && countParam(params, "row") >= open.file.numRows()) throw Fault(*open.file.fault());
  if (node.columnCount == 0) throwMisuse("unknown-column", node.dottedName() + " is a group with no columns");
  RowReader reader(open.readers, {&node});
  reader.load(countParam(params, "row", open.file.numRows()));
  const RowShape& shape = reader.shapeOf(node);
  std::string value;
  if (std::optional<Fault> fault = reader.appendJson(shape, value)) throw *std::move(fault);
  std::vector<ValueSpan> located;
  for (const ColumnCursor& cursor : reader.cursors())
    locateRow(open.tree, open.readers, cursor, byField ? kMaxSpansOfField : kMaxSpans, located);
  Json spans = Json::array();
  for (const ValueSpan& span : located) {
    spans.push_back(object({{"role", span.role},
                            {"path", span.path},
                            {"space", spaceToJson(span.space)},
                            {"start", span.bytes.start},
                            {"end", span.bytes.end},
                            {"bit_start", span.bits ? Json(span.bits->start) : Json()},
                            {"bit_end", span.bits ? Json(span.bits->end) : Json()},
                            {"msb_first", span.mostSignificantFirst},
                            {"column", span.column},
                            {"text", span.text},
                            {"stored", open.tree.storedSpan(span.space, span.bytes)}}));
  }
  session.source.work().output = R"({"value":)" + value + R"(,"spans":)" + dump(spans) + "}\n";
  return object({{"text", reader.cell(shape).text}, {"spans", std::move(spans)}});
}

/// Where a chunk has no OffsetIndex and a walk would be dear, the chunk stands for the page.
class RowPlaces {
 public:
  RowPlaces(ReaderState& session, const Json& params)
      : open_(session.readable()), row_(countParam(params, "row", open_.file.numRows())) {}

  Json operator()(Work& work) {
    constexpr uint32_t kColumnsAtOnce = 256;
    const File& file = open_.file;
    const auto columns = static_cast<uint32_t>(file.schema().columns().size());
    while (next_ < columns) {
      const uint32_t end = std::min(next_ + kColumnsAtOnce, columns);
      std::vector<Span> found;
      MissingRangeCollector ranges;
      for (uint32_t column = next_; column < end; ++column) ranges.attempt([&] { found.push_back(placeIn(column)); });
      ranges.finish();
      std::ranges::copy_if(found, std::back_inserter(spans_), [](Span span) { return !span.empty(); });
      next_ = end;
      work.checkpoint("Finding the row's pages", next_, columns);
    }
    return object({{"spans", spans_}});
  }

 private:
  Span placeIn(uint32_t column) {
    const File& file = open_.file;
    const Chunk chunk = file.chunk({file.rowGroupOf(row_), column});
    const uint64_t row = row_ - chunk.firstRow;
    if (const std::optional<OffsetIndex> index = loadFittingOffsetIndex(file, chunk)) {
      return (std::ranges::upper_bound(index->pages, row, {}, &PageLocation::firstRow) - 1)->span;
    }
    if (file.source().remote() || chunk.fault) return file.bytesOf(chunk);
    const std::optional<Page> page = open_.readers.get(chunk.id)->pageOfRow(row);
    return page ? page->span : Span{};
  }

  LoadedFile& open_;
  uint64_t row_;
  uint32_t next_ = 0;
  std::vector<Span> spans_;
};

class RowLister {
 public:
  RowLister(ReaderState& session, const Json& params)
      : file_(session.readable().file),
        forDisplay_(params.at("op") == "row_cells"),
        wanted_(rowsOf(file_, params)),
        matching_(matchingRows(file_, params)),
        passed_(matching_ ? 0 : wanted_.start),
        next_(passed_),
        reader_(session.opened().readers, columnsParam(file_, params),
                matching_ ? ReadAhead{true} : readAheadFor(file_, wanted_)) {
    for (const RowShape& field : reader_.fields()) {
      appendJsonString(keys_.emplace_back(), asBytes(field.name));
      keys_.back() += ':';
    }
    latestFaults_.resize(keys_.size());
    if (!matching_)
      announceCost(file_, "Reading " + plural(wanted_.size(), "row"), columnsOf(columnsParam(file_, params)), wanted_);
  }

  Json operator()(Work& work) {
    while (passed_ < wanted_.end) {
      if (matching_) next_ = matching_->from(next_).value_or(file_.numRows());
      if (next_ == file_.numRows()) break;
      if (passed_ >= wanted_.start) {
        reader_.load(next_);
        if (restOfGroupIsLost()) {
          skipRestOfGroup(work);
          continue;
        }
        forDisplay_ ? writeCells(work) : writeObject(work);
      }
      ++next_;
      ++passed_;
      work.checkpoint("Decoding rows", matching_ ? next_ : next_ - wanted_.start,
                      matching_ ? file_.numRows() : wanted_.size());
    }
    return Json::object();
  }

 private:
  static std::unique_ptr<MatchingRows> matchingRows(const File& file, const Json& params) {
    auto condition = parseCondition(file.schema(), optionalParam<std::string>(params, "where").value_or(""));
    return condition ? std::make_unique<MatchingRows>(file, *std::move(condition)) : nullptr;
  }

  static Span rowsOf(const File& file, const Json& params) {
    const uint64_t first = std::min(optionalParam<uint64_t>(params, "offset").value_or(0), file.numRows());
    return {first,
            first + std::min(optionalParam<uint64_t>(params, "limit").value_or(UINT64_MAX), file.numRows() - first)};
  }

  /// A few rows cost their own pages and no more. Many rows read on, within a budget shared between the columns.
  static ReadAhead readAheadFor(const File& file, Span rows) {
    constexpr uint64_t kManyRows = 10'000;
    constexpr uint64_t kBudget = 8 << 20;
    const bool readsOn = rows.size() >= kManyRows || rows.size() == file.numRows();
    return {true, readsOn ? kBudget / std::max<size_t>(file.schema().columns().size(), 4) : 0};
  }

  /// Whether no chosen column has pages to give. A damaged count may claim any number of such rows.
  bool restOfGroupIsLost() {
    const auto isLost = [](const ColumnCursor& cursor) {
      const Chunk& chunk = cursor.reader().chunk();
      return chunk.fault || (cursor.fault() != nullptr && cursor.fault()->path == chunk.path());
    };
    return !reader_.cursors().empty() && std::ranges::all_of(reader_.cursors(), isLost);
  }

  void skipRestOfGroup(Work& work) {
    for (size_t field = 0; field < keys_.size(); ++field)
      report(field, *reader_.cursors()[reader_.fields()[field].firstCursor].fault(), work);
    const RowGroup& group = file_.rowGroups()[file_.rowGroupOf(next_)];
    next_ = group.firstRow + group.numRows;
    if (!matching_) passed_ = next_;
  }

  /// A damaged page spoils many rows, and is reported once.
  void report(size_t field, const Fault& fault, Work& work) {
    if (fault.message != latestFaults_[field]) work.faults.push_back(fault);
    latestFaults_[field] = fault.message;
  }

  void writeObject(Work& work) {
    std::string& out = work.output;
    out += '{';
    for (size_t field = 0; field < keys_.size(); ++field) {
      const size_t before = out.size();
      if (out.back() != '{') out += ',';
      out += keys_[field];
      if (const std::optional<Fault> fault = reader_.appendJson(reader_.fields()[field], out)) {
        out.resize(before);
        report(field, *fault, work);
      }
    }
    out += "}\n";
  }

  void writeCells(Work& work) {
    Json cells = Json::array();
    for (const RowShape& field : reader_.fields()) {
      const RowReader::Cell cell = reader_.cell(field);
      if (cell.fault) report(cells.size(), *cell.fault, work);
      cells.push_back(cellJson(cell));
    }
    writeLine(work, object({{"row", next_}, {"cells", std::move(cells)}}));
  }

  const File& file_;
  bool forDisplay_;
  /// Counted among the rows that match, as `passed_` is.
  Span wanted_;
  /// Null without a condition.
  std::unique_ptr<MatchingRows> matching_;
  uint64_t passed_;
  uint64_t next_;
  RowReader reader_;
  std::vector<std::string> keys_;
  std::vector<std::string> latestFaults_;
};

constexpr Operation kRowOperations[] = {
    {"fields", stateless<fields>},        {"cells", resumable<CellWindow>}, {"locate", stateless<locate>},
    {"row_places", resumable<RowPlaces>}, {"rows", resumable<RowLister>},   {"row_cells", resumable<RowLister>},
};

}  // namespace

Operations rowOperations() { return kRowOperations; }

}  // namespace underlay
