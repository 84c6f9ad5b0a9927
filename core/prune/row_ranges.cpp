#include "prune/row_ranges.hpp"

#include "bytes/span_set.hpp"

namespace underlay {

RowRanges RowRanges::all(uint64_t rows) {
  RowRanges ranges;
  ranges.append({0, rows});
  return ranges;
}

void RowRanges::append(Span rows) { appendCoalesced(spans, rows); }

void RowRanges::intersect(const RowRanges& other) {
  RowRanges both;
  for (size_t a = 0, b = 0; a < spans.size() && b < other.spans.size(); ++(spans[a].end < other.spans[b].end ? a : b)) {
    both.append(spans[a].clippedTo(other.spans[b]));
  }
  *this = std::move(both);
}

void RowRanges::unite(const RowRanges& other) {
  RowRanges either;
  for (size_t a = 0, b = 0; a < spans.size() || b < other.spans.size();) {
    either.append(b == other.spans.size() || (a < spans.size() && spans[a] < other.spans[b]) ? spans[a++]
                                                                                             : other.spans[b++]);
  }
  *this = std::move(either);
}

bool RowRanges::overlaps(Span rows) const {
  const auto first = std::ranges::upper_bound(spans, rows.start, {}, &Span::end);
  return first != spans.end() && first->overlaps(rows);
}

uint64_t RowRanges::count() const {
  uint64_t rows = 0;
  for (const Span span : spans) rows += span.size();
  return rows;
}

}  // namespace underlay
