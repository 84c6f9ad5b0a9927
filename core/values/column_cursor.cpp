#include "values/column_cursor.hpp"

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
  return static_cast<uint32_t>(std::count(page.definition.data + from, page.definition.data + to, maxDefinition));
}

void ColumnCursor::fail(std::string_view code, const std::string& problem) {
  const Chunk& chunk = reader_->chunk();
  ownFault_ = std::make_shared<const Fault>(
      FaultKind::Damaged, std::string(code), format("{}: {}", chunk.name(), problem),
      page_ ? page_->page.span : chunk.span, page_ ? page_->page.path(chunk) : chunk.path());
  fault_ = ownFault_.get();
}

bool ColumnCursor::enterPageOf(uint64_t row) {
  const Chunk& chunk = reader_->chunk();
  page_.reset();
  rows_ = {};
  const std::optional<Page> page = reader_->pageOfRow(row);
  if (!page) {
    fail("row-count-mismatch", format("its pages end before the row group's {} do", plural(chunk.numRows, "row")));
    return false;
  }
  page_ = reader_->load(*page);
  const uint64_t first = page->at.rows;
  const std::optional<uint64_t> stated = reader_->directory().rowsIn(*page);
  if (page_->fault) {
    rows_ = {first, stated ? first + *stated : chunk.numRows};
    return true;
  }
  const DecodedPage& decoded = page_->decoded;
  if (stated.value_or(decoded.rowsBegun()) != decoded.rowsBegun() || (first == 0 && rowStartFrom(decoded, 0) != 0) ||
      row >= first + decoded.rowsBegun()) {
    fail("row-count-mismatch",
         format("the repetition levels of {} do not give the rows that it should hold", page->name()));
    return false;
  }
  rows_ = {first, first + decoded.rowsBegun()};
  placedRow_ = UINT64_MAX;
  return true;
}

void ColumnCursor::moveTo(uint64_t row) {
  const DecodedPage& page = page_->decoded;
  const uint8_t maxDefinition = reader_->chunk().column->maxDefinition;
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
  placedValue_ += valuesBetween(page, maxDefinition, placedSlot_, slot);
  placedSlot_ = slot;
  placedRow_ = row;
}

void ColumnCursor::followIntoLaterPages() {
  PageDirectory& directory = reader_->directory();
  // A page whose rows are stated, by its header or by an OffsetIndex, ends with them.
  for (Page last = page_->page; !directory.rowsIn(last) || last.role != Page::Role::Data;) {
    const std::optional<Page> next = reader_->pageWithRows(last.at.position + 1);
    if (!next) return;
    last = *next;
    if (last.role != Page::Role::Data) continue;
    std::shared_ptr<const LoadedPage> loaded = reader_->load(last);
    if (loaded->fault) {
      ownFault_ = {loaded, &*loaded->fault};
      fault_ = ownFault_.get();
      return;
    }
    const uint32_t end = rowStartFrom(loaded->decoded, 0);
    if (end > 0) segments_.push_back({loaded, 0, end, 0});
    if (end < loaded->decoded.slots) return;
  }
}

void ColumnCursor::load(uint64_t row) {
  if (loadedRow_ != row) {
    loadedRow_.reset();
    segments_.clear();
    fault_ = reader_->chunk().fault.get();
    if (fault_ == nullptr && (rows_.contains(row) || enterPageOf(row))) {
      if (page_->fault) {
        fault_ = &*page_->fault;
      } else {
        moveTo(row);
        const uint32_t end = rowStartFrom(page_->decoded, placedSlot_ + 1);
        segments_.push_back({page_, placedSlot_, end, placedValue_});
        if (end == page_->decoded.slots) followIntoLaterPages();
      }
    }
    if (fault_ != nullptr) segments_.clear();
    loadedRow_ = row;
  }
  rewind();
}

void ColumnCursor::rewind() {
  segment_ = 0;
  if (segments_.empty()) return;
  slot_ = segments_[0].firstSlot;
  value_ = segments_[0].firstValue;
}

void ColumnCursor::next() {
  if (definition() == reader_->chunk().column->maxDefinition) ++value_;
  if (++slot_ < segments_[segment_].endSlot) return;
  ++segment_;
  slot_ = value_ = 0;
}

}  // namespace underlay
