// Compiled for speed: it runs for every value.
#include "values/row_reader.hpp"

#include "bytes/utf8.hpp"
#include "json/json.hpp"
#include "text/format.hpp"
#include "values/file_reference.hpp"
#include "values/value_text.hpp"

namespace underlay {
namespace {

constexpr size_t kLongestCell = 300;

}  // namespace

RowReader::RowReader(ChunkReaders& readers, Projection projection, std::optional<ReadAhead> readAhead,
                     bool usesPageIndex)
    : readers_(readers),
      readAhead_(readAhead),
      usesPageIndex_(usesPageIndex),
      columns_(std::move(projection.columns)),
      fields_(std::move(projection.fields)) {}

void RowReader::load(Work& work, uint64_t row) {
  if (row <= row_ || row >= endOfRun_) return loadAnywhere(work, row);
  for (ColumnCursor& cursor : cursors_) cursor.moveWithinRun(row - groupRows_.start);
  row_ = row;
}

[[gnu::noinline]] void RowReader::loadAnywhere(Work& work, uint64_t row) {
  endOfRun_ = 0;
  runIsReported_ = false;
  const File& file = readers_.file();
  if (!groupRows_.contains(row)) {
    const uint32_t rowGroup = file.rowGroupOf(row);
    const RowGroup& group = file.rowGroups()[rowGroup];
    cursors_.clear();
    for (const uint32_t column : columns_) {
      cursors_.emplace_back(readAhead_
                                ? std::make_shared<ChunkReader>(file, file.chunk({rowGroup, column}), *readAhead_)
                                : readers_.get(work, {rowGroup, column}));
      if (readAhead_ && !usesPageIndex_) cursors_.back().reader().directory().ignoreIndex("");
    }
    rowGroup_ = rowGroup;
    groupRows_ = {group.firstRow, group.firstRow + group.numRows};
  }
  MissingRangeCollector ranges;
  for (ColumnCursor& cursor : cursors_) ranges.attempt([&] { cursor.load(work, row - groupRows_.start); });
  ranges.finish();
  row_ = row;
  endOfRun_ = groupRows_.end;
  for (const ColumnCursor& cursor : cursors_) endOfRun_ = std::min(endOfRun_, groupRows_.start + cursor.endOfRun());
}

void RowReader::reportRowGroupsBefore(Work& work, uint32_t end) {
  if (end <= rowGroupsReported_ || columns_.empty()) return;
  // One column is enough, and one that does not repeat has exactly one value a row.
  const File& file = readers_.file();
  const std::vector<const SchemaNode*>& all = file.schema().columns();
  const auto flat = std::ranges::find(all, 0, &SchemaNode::maxRepetition);
  reportRowGroupCounts(work, file, flat != all.end() ? (*flat)->firstColumn : columns_[0], {rowGroupsReported_, end});
  rowGroupsReported_ = end;
}

void RowReader::reportFindings(Work& work) {
  if (runIsReported_) return;
  reportRowGroupsBefore(work, rowGroup_ + 1);
  for (ColumnCursor& cursor : cursors_) cursor.reportFindings(work);
  runIsReported_ = true;
}

void RowReader::reportFindingsToEnd(Work& work) {
  const File& file = readers_.file();
  reportRowGroupsBefore(work, static_cast<uint32_t>(file.rowGroups().size()));
  if (std::optional<Fault> fault = fileCountFault(file)) work.faults.push_back(*std::move(fault));
}

const RowShape& RowReader::shapeOf(const SchemaNode& node) const {
  const RowShape* shape =
      &*std::ranges::find(fields_, node.field, [](const RowShape& field) { return field.node->field; });
  while (shape->node != &node && shape->kind == RowShape::Kind::Struct && shape->children.size() == 1) {
    const ColumnCursor& first = cursors_[shape->firstCursor];
    if (first.atEnd() || first.definition() < shape->node->maxDefinition) break;
    shape = shape->children.data();
  }
  return *shape;
}

[[gnu::cold, gnu::noinline]] const Fault* RowReader::keepFault(Fault& fault, const RowShape& field) {
  const ColumnCursor& first = cursors_[field.firstCursor];
  const Chunk& chunk = first.reader().chunk();
  const Page& page = first.segments()[0].page->page;
  fault.message =
      format("row group {}, column {}, row {}: {}", chunk.id.rowGroup, field.node->dottedName(), row_, fault.message);
  fault.span = page.span;
  fault.row = row_;
  return &valueFault_.emplace(placed(std::move(fault), page.path(chunk)));
}

[[gnu::cold, gnu::noinline]] std::optional<Fault> RowReader::appendJson(const RowShape& field, std::string& out,
                                                                        size_t longest) {
  Appender appender(out);
  const Fault* fault = appendJson(field, appender, longest);
  return fault != nullptr ? std::optional(*fault) : std::nullopt;
}

RowReader::Cell RowReader::cell(const RowShape& field) {
  std::string json;
  if (std::optional<Fault> fault = appendJson(field, json, kLongestCell)) return {.fault = std::move(fault)};
  if (field.kind == RowShape::Kind::Constant || field.kind == RowShape::Kind::Converted) {
    if (json == "null") return {};
    return {shortened(json.starts_with('"') ? json::read<std::string>(json) : json, kLongestCell)};
  }
  if (const auto reference = readFileReference(field, cursors_)) return {reference->text};
  if (field.kind != RowShape::Kind::Leaf) {
    ColumnCursor& first = cursors_[field.firstCursor];
    first.rewind();
    const bool isNull = json == "null" && first.definition() < field.node->maxDefinition;
    return isNull ? Cell{} : Cell{shortened(std::move(json), kLongestCell)};
  }
  ColumnCursor& cursor = cursors_[field.firstCursor];
  cursor.rewind();
  return json == "null" ? Cell{} : Cell{displayValue(*field.node, cursor.value(), kLongestCell)};
}

}  // namespace underlay
