#include "analysis/check/variant_check.hpp"

#include "bytes/utf8.hpp"
#include "text/format.hpp"
#include "values/inner_format.hpp"

namespace underlay::check {
namespace {

constexpr uint64_t kEffortOfRow = 256;
constexpr std::string_view kReplacementCharacter = "\uFFFD";

}  // namespace

VariantCheck::VariantCheck(ChunkReaders& readers, uint32_t rowGroup, const std::vector<const SchemaNode*>& variants,
                           Findings& findings)
    : file_(readers.file()),
      rowGroup_(rowGroup),
      findings_(findings),
      rows_(readers, variants, ReadAhead{.bodies = true, .bytes = 1 << 20}) {}

bool VariantCheck::step(Work& work) {
  const RowGroup& group = file_.rowGroups()[rowGroup_];
  if (nextRow_ == group.numRows) return false;
  const uint64_t row = group.firstRow + nextRow_;
  rows_.load(work, row);
  ++nextRow_;
  for (const RowShape& field : rows_.fields()) {
    json_.clear();
    findings_.subject = {rowGroup_, rows_.cursors()[field.firstCursor].reader().chunk().id.column, Span{row, row + 1}};
    if (std::optional<Fault> fault = rows_.appendJson(field, json_)) findings_.report(*std::move(fault));
    // Writing the JSON has replaced whatever is not UTF-8, so only such a row needs a second look.
    if (json_.contains(kReplacementCharacter)) {
      for (uint32_t cursor = field.firstCursor; cursor < field.endCursor; ++cursor)
        checkText(rows_.cursors()[cursor], row);
    }
    work.spend(kEffortOfRow + json_.size());
  }
  return true;
}

void VariantCheck::checkText(ColumnCursor& cursor, uint64_t row) try {
  const Chunk& chunk = cursor.reader().chunk();
  for (cursor.rewind(); !cursor.atEnd(); cursor.next()) {
    if (cursor.definition() < chunk.column->maxDefinition) continue;
    Recorder recorder;
    recordInside(innerFormatOf(*chunk.column), Cursor(cursor.value()), recorder);
    for (const Part& part : recorder.parts()) {
      const Bytes bytes = cursor.value().subspan(part.span.start, part.span.size());
      if (part.shape != Shape::Text || validUtf8Prefix(bytes) == bytes.size()) continue;
      const Page& page = cursor.segments()[0].page->page;
      findings_.subject.column = chunk.id.column;
      return findings_.report("invalid-utf8",
                              format("{}, row {}: the Variant's {} '{}' is not UTF-8", chunk.name(), row, part.name,
                                     shortened(utf8(bytes), 60)),
                              page.path(chunk), page.span);
    }
  }
} catch (Fault& fault) {
  findings_.report(std::move(fault));
}

}  // namespace underlay::check
