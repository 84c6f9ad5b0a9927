// Compiled for speed: it runs for every value.
#include "values/column_cursor.hpp"

#include <utility>

#include "text/format.hpp"

namespace underlay {
namespace {

/// The first slot from `slot` on that begins a row.
uint32_t rowStartFrom(const DecodedPage& page, uint32_t slot) {
  if (page.repetition.data == nullptr) return slot;
  while (slot < page.slots && page.repetition.data[slot] != 0) ++slot;
  return slot;
}

}  // namespace

uint32_t valuesBetween(const DecodedPage& page, uint8_t maxDefinition, uint32_t from, uint32_t to) {
  if (page.definition.data == nullptr || page.values.count == page.slots) return to - from;
  if (to - from == 1) return page.definition.data[from] == maxDefinition ? 1 : 0;
  return static_cast<uint32_t>(std::count(page.definition.data + from, page.definition.data + to, maxDefinition));
}

void ColumnCursor::failRows(Span rows, Code code, const std::string& problem) {
  const Chunk& chunk = reader_->chunk();
  rows_ = rows;
  rowsFault_ = std::make_shared<const Fault>(code, format("{}: {}", chunk.name(), problem),
                                             page_ ? page_->page.span : chunk.span,
                                             page_ ? page_->page.path(chunk) : chunk.path());
}

bool ColumnCursor::isUsable(Work& work, const LoadedPage& loaded) const {
  if (loaded.fault) return false;
  const PageRows rows = loaded.decoded.rows();
  return reader_->directory().rowsIn(work, loaded.page).value_or(*rows.begun) == rows.begun &&
         !(loaded.page.at.ordinal == 0 && rows.continuesRow);
}

void ColumnCursor::enterPageOf(Work& work, uint64_t row) {
  const Chunk& chunk = reader_->chunk();
  PageDirectory& directory = reader_->directory();
  rows_ = {};
  rowsFault_.reset();
  placedRow_ = UINT64_MAX;
  for (const bool isRecounted : {false, true}) {
    page_.reset();
    const std::optional<Page> page = reader_->pageOfRow(work, row);
    if (!page) {
      return failRows({row, chunk.numRows}, "row-count-mismatch",
                      format("its pages end before the row group's {} do", plural(chunk.numRows, "row")));
    }
    page_ = reader_->load(work, *page);
    if (isRecounted || isUsable(work, *page_) || (page_->fault && page_->fault->kind != FaultKind::Damaged)) break;
    directory.recountRows(work, reader_->rowCounter());
  }
  const Page& page = page_->page;
  const RowCount::Gap* gap = directory.gap();
  const bool isInGap = gap != nullptr && gap->rows.contains(row);
  const uint64_t first = page.at.rows;
  if (!isInGap && isUsable(work, *page_) && row < first + page_->decoded.rowsBegun()) {
    rows_ = {first, first + page_->decoded.rowsBegun()};
    return;
  }
  const Span rows =
      isInGap ? gap->rows : Span{first, first + directory.rowsIn(work, page).value_or(chunk.numRows - first)};
  if (isInGap && gap->hasIntactPages) {
    failRows(rows, "unplaced-rows",
             format("rows {} to {} cannot be read. Some lie in intact pages, but damage hides which rows those pages "
                    "hold. It begins at {}{}",
                    chunk.firstRow + rows.start, chunk.firstRow + rows.end - 1, page.name(),
                    page_->fault ? format(" ({})", page_->fault->message) : ""));
  } else if (page_->fault) {
    rows_ = rows;
    rowsFault_ = {page_, &*page_->fault};
  } else {
    failRows(rows, "row-count-mismatch", format("{} does not hold the rows that it is said to", page.name()));
  }
}

void ColumnCursor::lookPastLastRow(Work& work) {
  // The OffsetIndex gives its last page all the rows that are left, and that page has been compared with it.
  if (reader_->directory().usesIndex()) return;
  const std::optional<Page> page = reader_->pageOfRow(work, reader_->chunk().numRows);
  hasSurplusRows_ = page && page->sound();
}

void ColumnCursor::reportFindings(Work& work) {
  const PageDirectory& directory = reader_->directory();
  if (!directory.whyIndexIsIgnored().empty() && !std::exchange(reportedIndex_, true))
    work.warnings.push_back(directory.whyIndexIsIgnored());
  if ((directory.placementFault() || hasSurplusRows_) && !std::exchange(reportedCount_, true))
    work.faults.push_back(directory.placementFault().value_or(pageCountFault(reader_->chunk())));
}

[[gnu::always_inline]] inline void ColumnCursor::moveTo(uint64_t row) {
  const DecodedPage& page = page_->decoded;
  if (row < placedRow_) {
    placedRow_ = rows_.start;
    placedSlot_ = placedValue_ = 0;
  }
  uint32_t slot = rowStartFrom(page, placedSlot_);
  if (page.repetition.data == nullptr) {
    slot = static_cast<uint32_t>(row - rows_.start);
  } else {
    for (; placedRow_ < row; ++placedRow_) slot = rowStartFrom(page, slot + 1);
  }
  placedValue_ += valuesBetween(page, maxDefinition_, placedSlot_, slot);
  placedSlot_ = slot;
  placedRow_ = row;
}

void ColumnCursor::followIntoLaterPages(Work& work) {
  PageDirectory& directory = reader_->directory();
  const Chunk& chunk = reader_->chunk();
  const auto mayRunOn = [&](const Page& page) {
    if (page.role != Page::Role::Data) return true;
    if (page.rowsByHeader(chunk)) return false;
    // An OffsetIndex promises that each page begins a row. That is worth testing, but not worth a request.
    return !directory.usesIndex() || isCheapToRead(work, reader_->file().source(), {page.span.end, chunk.span.end});
  };
  for (Page last = page_->page; mayRunOn(last);) {
    const std::optional<Page> next = reader_->pageWithRows(work, last.at.position + 1);
    if (!next) return;
    last = *next;
    if (last.role != Page::Role::Data && !last.fault) continue;
    std::shared_ptr<const LoadedPage> loaded = reader_->load(work, last);
    if (loaded->fault) {
      const bool endsWithRow =
          page_->page.header.type == PageType::DataV2 && !reader_->file().writer().has(WriterBug::Version2Counts);
      if (directory.usesIndex() || endsWithRow) return;
      runOnFault_ = std::make_shared<Fault>(*loaded->fault);
      if (runOnFault_->kind == FaultKind::Damaged) runOnFault_->code = "unplaced-rows";
      runOnFault_->row = chunk.firstRow + placedRow_;
      runOnFault_->message = format("{}. Row {} begins in the page before, and may continue in this one",
                                    runOnFault_->message, *runOnFault_->row);
      fault_ = runOnFault_.get();
      return;
    }
    const uint32_t end = rowStartFrom(loaded->decoded, 0);
    if (end > 0) segments_.push_back({.page = loaded, .endSlot = end});
    if (end < loaded->decoded.slots) return;
  }
}

void ColumnCursor::load(Work& work, uint64_t row) {
  if (loadedRow_ != row) {
    loadedRow_.reset();
    segments_.clear();
    enterSegment(0);
    fault_ = reader_->chunk().fault.get();
    if (fault_ == nullptr) {
      if (!rows_.contains(row)) enterPageOf(work, row);
      fault_ = rowsFault_.get();
    }
    if (fault_ == nullptr) {
      maxDefinition_ = reader_->chunk().column->maxDefinition;
      moveTo(row);
      const uint32_t end = rowStartFrom(page_->decoded, placedSlot_ + 1);
      segments_.push_back({.page = page_, .firstSlot = placedSlot_, .endSlot = end, .firstValue = placedValue_});
      if (end == page_->decoded.slots) followIntoLaterPages(work);
      if (row + 1 == reader_->chunk().numRows) lookPastLastRow(work);
    }
    if (fault_ != nullptr) segments_.clear();
    loadedRow_ = row;
  }
  enterSegment(0);
}

uint64_t ColumnCursor::endOfRun() const {
  // The last row of a page may run on into the next, and that of the chunk may be followed by too many.
  return fault_ != nullptr ? 0 : std::min(rows_.end, reader_->chunk().numRows) - 1;
}

void ColumnCursor::moveWithinRun(uint64_t row) {
  moveTo(row);
  Segment& segment = segments_[0];
  segment.firstSlot = firstSlot_ = slot_ = placedSlot_;
  segment.endSlot = endSlot_ = rowStartFrom(*decoded_, placedSlot_ + 1);
  segment.firstValue = firstValue_ = value_ = placedValue_;
  loadedRow_ = row;
}

[[gnu::noinline]] void ColumnCursor::enterSegment(size_t index) {
  segment_ = index;
  slot_ = firstSlot_ = endSlot_ = 0;
  if (segments_.empty()) return;
  const Segment& segment = segments_[index];
  decoded_ = &segment.page->decoded;
  slot_ = firstSlot_ = segment.firstSlot;
  endSlot_ = segment.endSlot;
  value_ = firstValue_ = segment.firstValue;
}

}  // namespace underlay
