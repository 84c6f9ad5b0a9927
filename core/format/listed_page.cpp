#include "format/listed_page.hpp"

#include "text/format.hpp"

namespace underlay {

WalkState listedState(const Chunk& chunk, const OffsetIndex& index, uint32_t ordinal) {
  // The index leaves the dictionary page out: it is whatever lies before the first page listed.
  const bool hasDictionary = index.pages[0].span.start > chunk.span.start;
  return {.offset = index.pages[ordinal].span.start,
          .position = ordinal + (hasDictionary ? 1 : 0),
          .ordinal = ordinal,
          .rows = index.pages[ordinal].firstRow,
          .valuesKnown = false};
}

std::optional<IndexMismatch> mismatchWithIndex(const Chunk& chunk, const OffsetIndex& index, const Page& page,
                                               PageRows rows) {
  const Span listed = index.pages[page.at.ordinal].span;
  const Span listedRows = index.rowsOf(page.at.ordinal, chunk);
  if (page.role != Page::Role::Data || page.status == Page::Status::Damaged)
    return IndexMismatch{"offset", compared("offset", listed.start, std::nullopt,
                                            "lies at offset {expected}, but no data page begins there")};
  if (listed.start != page.span.start)
    return IndexMismatch{"offset", compared("offset", listed.start, page.span.start,
                                            "lies at offset {expected}, but it lies at {actual}")};
  if (listed.end != page.span.end) {
    return IndexMismatch{"compressed_page_size", compared("bytes", listed.size(), page.span.size(),
                                                          "takes {expected:byte}, but it takes {actual:,}")};
  }
  constexpr std::string_view kRows = "first_row_index";
  if (rows.continuesRow) return IndexMismatch{kRows, "begins a row, but it continues one"};
  if (page.at.rowsKnown && listedRows.start != page.at.rows) {
    return IndexMismatch{kRows, compared("first_row", listedRows.start, page.at.rows,
                                         "begins at row {expected} of its row group, but it begins at {actual}")};
  }
  if (!rows.begun || *rows.begun == listedRows.size()) return std::nullopt;
  return IndexMismatch{kRows,
                       compared("rows", listedRows.size(), *rows.begun, "has {expected:row}, but it has {actual:,}")};
}

std::string ignoredIndexMessage(const Chunk& chunk, std::string_view index, std::string_view why) {
  return format("{}: its {} is ignored, because {}", chunk.name(), index, why);
}

std::string ignoredIndexMessage(const Chunk& chunk, const Page& page, const IndexMismatch& mismatch) {
  return ignoredIndexMessage(chunk, "OffsetIndex",
                             format("it says that page {} {}", page.at.ordinal, mismatch.problem.message));
}

}  // namespace underlay
