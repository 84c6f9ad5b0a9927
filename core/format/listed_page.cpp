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
    return IndexMismatch{"offset", format("lies at offset {}, but no data page begins there", listed.start)};
  if (listed.start != page.span.start)
    return IndexMismatch{"offset", format("lies at offset {}, but it lies at {}", listed.start, page.span.start)};
  if (listed.end != page.span.end) {
    return IndexMismatch{"compressed_page_size",
                         format("takes {}, but it takes {}", plural(listed.size(), "byte"), grouped(page.span.size()))};
  }
  std::string problem;
  if (rows.continuesRow) {
    problem = "begins a row, but it continues one";
  } else if (page.at.rowsKnown && listedRows.start != page.at.rows) {
    problem = format("begins at row {} of its row group, but it begins at {}", listedRows.start, page.at.rows);
  } else if (rows.begun && *rows.begun != listedRows.size()) {
    problem = format("has {}, but it has {}", plural(listedRows.size(), "row"), grouped(*rows.begun));
  }
  if (problem.empty()) return std::nullopt;
  return IndexMismatch{"first_row_index", std::move(problem)};
}

std::string ignoredIndexMessage(const Chunk& chunk, std::string_view index, std::string_view why) {
  return format("{}: its {} is ignored, because {}", chunk.name(), index, why);
}

std::string ignoredIndexMessage(const Chunk& chunk, const Page& page, const IndexMismatch& mismatch) {
  return ignoredIndexMessage(chunk, "OffsetIndex",
                             format("it says that page {} {}", page.at.ordinal, mismatch.problem));
}

}  // namespace underlay
