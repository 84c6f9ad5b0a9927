#include "format/row_count.hpp"

#include <utility>

#include "text/format.hpp"

namespace underlay {

std::optional<Fault> rowGroupCountFault(const File& file, const Chunk& chunk) {
  if (chunk.fault || std::cmp_equal(chunk.numValues, chunk.numRows)) return std::nullopt;
  if (chunk.column->maxRepetition > 0 && chunk.numRows > 0 && std::cmp_greater(chunk.numValues, chunk.numRows))
    return std::nullopt;
  return makeFault("row-count-mismatch",
                   compared("rows", chunk.numRows, chunk.numValues,
                            "{}: the footer gives it {actual} values, but its row group {expected:row}, so rows may be "
                            "missing or wrongly numbered",
                            chunk.name()),
                   chunk.described, paths::chunkInFooter(chunk.id), file.footer().space);
}

std::optional<Fault> fileCountFault(const File& file) {
  if (file.fault() || std::cmp_less_equal(file.footer().statedRows, file.numRows())) return std::nullopt;
  return makeFault("false-row-count",
                   compared("rows", file.footer().statedRows, file.numRows(),
                            "the footer says that there are {expected:row}, but its row groups count only {actual:,}, "
                            "so rows may be missing"),
                   std::nullopt, "footer/num_rows");
}

void reportRowGroupCounts(Work& work, const File& file, uint32_t column, Span rowGroups) {
  for (auto rowGroup = static_cast<uint32_t>(rowGroups.start); rowGroup < rowGroups.end; ++rowGroup) {
    if (std::optional<Fault> fault = rowGroupCountFault(file, file.chunk({rowGroup, column})))
      work.faults.push_back(*std::move(fault));
  }
}

Fault pageCountFault(const Chunk& chunk, std::optional<uint64_t> counted) {
  return makeFault("row-count-mismatch",
                   compared("rows", chunk.numRows, counted ? Argument(*counted) : std::nullopt,
                            "{}: its pages hold {}, but the row group has {expected:,}", chunk.name(),
                            counted ? plural(*counted, "row") : "more rows"),
                   chunk.span, chunk.path());
}

RowCount::RowCount(const File& file, const Chunk& chunk) : file_(file), chunk_(chunk), walker_(file, chunk) {
  walker_.ignoreIndex();
}

void RowCount::begin(Pass pass) {
  pass_ = pass;
  walker_.state = {.offset = chunk_.span.start};
  rows_ = 0;
  gap_ = {};
  usesVersion2Rows_ = false;
}

void RowCount::walk(Work& work, const RowCounter* countRows) {
  for (Page page; walker_.peek(work, page);) {
    std::optional<uint64_t> rows = rowsOfPage(work, chunk_, page, countRows).begun;
    if (pass_ == Pass::Rows && !rows && page.sound() && page.header.type == PageType::DataV2) {
      rows = page.header.numRows;
      usesVersion2Rows_ = true;
    }
    if (pass_ == Pass::Decoded && page.role == Page::Role::Data && (*countRows)(work, page).begun != rows) rows.reset();
    walker_.advance(work, page, rows);
    if (rows && walker_.state.rowsKnown) {
      rows_ += *rows;
    } else {
      if (gap_.bytes.empty()) {
        gap_ = {.bytes = page.span, .rows = {rows_, chunk_.numRows}};
      } else {
        gap_.bytes.end = page.span.end;
        gap_.hasIntactPages |= rows_ > 0;
      }
      rows_ = 0;
      // So that the walker tells of the next page that it cannot count.
      walker_.state.rowsKnown = true;
    }
    work.checkpoint("Counting rows", page.span.end - chunk_.span.start, chunk_.span.size());
  }
  walker_.release();
}

void RowCount::verifyHeaders(Work& work, const RowCounter& countRows) {
  if (pass_ == Pass::Headers) {
    walk(work, nullptr);
    if (!walker_.shortfall() && (!gap_.bytes.empty() || rows_ == chunk_.numRows)) return;
  }
  complete(work, countRows);
}

void RowCount::complete(Work& work, const RowCounter& countRows) {
  if (pass_ == Pass::Done) return;
  if (pass_ == Pass::Headers) begin(Pass::Rows);
  const bool footerAgrees = !rowGroupCountFault(file_, chunk_);
  if (pass_ == Pass::Rows) {
    walk(work, &countRows);
    if (gap_.bytes.empty()) total_ = rows_;
    if (total_ != chunk_.numRows) {
      if (usesVersion2Rows_) total_.reset();
      if (usesVersion2Rows_ || (total_ && footerAgrees)) begin(Pass::Decoded);
    }
  }
  if (pass_ == Pass::Decoded) walk(work, &countRows);
  gap_.isClosed = footerAgrees && gap_.rows.start + rows_ <= chunk_.numRows;
  if (gap_.isClosed) {
    gap_.rows.end = chunk_.numRows - rows_;
  } else {
    gap_.hasIntactPages |= rows_ > 0;
  }
  pass_ = Pass::Done;
}

std::optional<uint64_t> RowCount::confirmedRows(const Page& page) const {
  if (!isComplete() || !usesVersion2Rows_ || !page.sound() || page.header.type != PageType::DataV2) return std::nullopt;
  return page.header.numRows;
}

void RowCount::correct(WalkState& state) const {
  if (gap() == nullptr || state.offset <= gap_.bytes.start || state.offset > gap_.bytes.end) return;
  state.rowsKnown = gap_.isClosed && state.offset == gap_.bytes.end;
  if (state.rowsKnown) state.rows = gap_.rows.end;
}

}  // namespace underlay
