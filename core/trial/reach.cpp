// Compiled for speed: it finds the bounds of every piece of every layout.
#include "trial/reach.hpp"

#include <cmath>

#include "prune/engine_bounds.hpp"

namespace underlay::trial {

ConditionSample::ConditionSample(const Condition& condition, PruningRules rules, const Windows& windows,
                                 uint64_t candidateRows, uint64_t rows)
    : condition_(condition),
      rules_(rules),
      windows_(windows),
      candidateRows_(candidateRows),
      rows_(rows),
      sampledRows_(windows.rows),
      accepted_(condition.predicates.size()) {}

void ConditionSample::add(ColumnValues values) {
  if (values.rows == 0) return;
  sampledRows_ = std::min(sampledRows_, values.rows);
  Column& column = columns_.emplace_back(std::move(values));
  const DistinctValues& distinct = column.values.distinct;
  column.idsByValue = idsByValue(column.values);
  column.sorted = sortedRows(column.values, column.idsByValue);
  column.ranks.resize(distinct.count());
  const Order order = orderOf(*column.values.column);
  for (uint32_t rank = 0; rank < distinct.count(); ++rank) {
    const uint32_t id = column.idsByValue[rank];
    column.ranks[id] = isNan(order, distinct[id]) ? ColumnValues::kNull : rank;
  }
  for (size_t at = 0; at < accepted_.size(); ++at) {
    const Predicate& predicate = condition_.predicates[at];
    if (predicate.column != column.values.column) continue;
    for (uint32_t id = 0; id < distinct.count(); ++id) accepted_[at].push_back(predicate.accepts(distinct[id]) ? 1 : 0);
  }
}

std::vector<uint32_t> ConditionSample::columns() const {
  std::vector<uint32_t> indexes;
  for (const Column& column : columns_) indexes.push_back(column.values.column->firstColumn);
  return indexes;
}

const ConditionSample::Column* ConditionSample::find(uint32_t column) const {
  for (const Column& each : columns_) {
    if (each.values.column->firstColumn == column) return &each;
  }
  return nullptr;
}

ConditionSample::Judged ConditionSample::judgePiece(uint32_t index, const RowOrder& order, uint32_t first,
                                                    uint32_t end) const {
  const Predicate& predicate = condition_.predicates[index];
  const Column* column = find(predicate.column->firstColumn);
  if (column == nullptr) return {};
  uint32_t least = UINT32_MAX;
  uint32_t most = 0;
  uint64_t nulls = 0;
  bool holdsMatch = false;
  for (uint32_t place = first; place < end; ++place) {
    const uint32_t id = column->values.ids[order.empty() ? place : order[place]];
    if (id == ColumnValues::kNull) {
      ++nulls;
      continue;
    }
    holdsMatch |= accepted_[index][id] != 0;
    const uint32_t rank = column->ranks[id];
    least = std::min(least, rank);
    if (rank != ColumnValues::kNull) most = std::max(most, rank);
  }
  ValueSummary summary{.bounds = {.nulls = nulls}, .valueCount = end - first};
  if (least <= most && enginePrunesBy(predicate, rules_, least == most)) {
    summary.bounds.min = column->values.distinct[column->idsByValue[least]];
    summary.bounds.max = column->values.distinct[column->idsByValue[most]];
  }
  const bool byBounds = !predicate.pushdown.bounds || judge(predicate, summary).mayMatch;
  return {byBounds, byBounds && (holdsMatch || !whyBloomCannotAnswer(predicate).empty())};
}

bool ConditionSample::knowsFirstFilters() const {
  return windows_.isWhole && sampledRows_ == windows_.rows &&
         std::ranges::all_of(condition_.predicates, [&](const Predicate& predicate) {
           return !predicate.pushdown.filtersFirst || find(predicate.column->firstColumn) != nullptr;
         });
}

bool ConditionSample::passesFirstFilters(const RowOrder& order, uint32_t first, uint32_t end) const {
  std::vector<std::pair<size_t, const Column*>> filters;
  for (size_t at = 0; at < accepted_.size(); ++at) {
    const Predicate& predicate = condition_.predicates[at];
    if (predicate.pushdown.filtersFirst) filters.emplace_back(at, find(predicate.column->firstColumn));
  }
  for (uint32_t place = first; place < end; ++place) {
    const auto passes = [&](const auto& filter) {
      const auto [at, column] = filter;
      const uint32_t id = column->values.ids[order.empty() ? place : order[place]];
      return id == ColumnValues::kNull ? condition_.predicates[at].acceptsNull : accepted_[at][id] != 0;
    };
    if (std::ranges::all_of(filters, passes)) return true;
  }
  return false;
}

std::optional<std::vector<uint32_t>> ConditionSample::passingRowGroups() const {
  if (!knowsFirstFilters()) return std::nullopt;
  std::vector<uint32_t> rowGroups;
  uint32_t first = 0;
  for (const Window& window : windows_.list) {
    if (passesFirstFilters({}, first, first + window.rows)) rowGroups.push_back(window.rowGroup);
    first += window.rows;
  }
  return rowGroups;
}

void ConditionSample::addPieces(const RowOrder& order, uint32_t first, uint32_t end, uint64_t pieceRows,
                                Reach& reach) const {
  while (first < end) {
    const auto next = static_cast<uint32_t>(std::min<uint64_t>(first + pieceRows, end));
    const Judged judged =
        condition_.combine([&](uint32_t index) { return judgePiece(index, order, first, next); }, condition_.root);
    constexpr double kFalsePositives = 0.01;
    const double filtered = judged.byFilters ? 1 : judged.byBounds ? kFalsePositives : 0;
    reach.pieces += judged.byBounds ? 1 : 0;
    reach.rows += judged.byBounds ? next - first : 0;
    reach.filteredPieces += filtered;
    reach.filteredRows += filtered * (next - first);
    if (judged.byBounds && (!knowsFirstFilters() || passesFirstFilters(order, first, next)))
      reach.passingRows += next - first;
    first = next;
  }
}

/// The sorted sample is the sorted file thinned out, so it is cut into pieces that are as much shorter.
Reach ConditionSample::reachWhenSorted(const Column& column, uint64_t pieceRows) const {
  RowOrder order;
  for (const uint32_t row : column.sorted) {
    if (row < sampledRows_) order.push_back(row);
  }
  // Rows that another column rules out today would lie among the matches of this one.
  const double scale = real(columns_.size() == 1 ? candidateRows_ : rows_) / sampledRows_;
  constexpr uint64_t kFewestRows = 16;
  const uint64_t thinned = std::max(rounded(real(pieceRows) / scale), std::min(pieceRows, kFewestRows));
  Reach reach;
  addPieces(order, 0, sampledRows_, thinned, reach);
  if (sampledRows_ == rows_) return reach;
  // A filter's answer cannot be told from a part of a piece's values.
  const double pieces = std::max(std::ceil(reach.rows * scale / real(pieceRows) - 0.01), 1.0);
  const double rows = std::min(pieces * real(pieceRows), real(rows_));
  return {pieces, rows, pieces, rows, rows};
}

Reach ConditionSample::reach(std::optional<uint32_t> sortColumn, uint64_t pieceRows) const {
  pieceRows = std::clamp<uint64_t>(pieceRows, 1, rows_);
  if (const Column* column = sortColumn ? find(*sortColumn) : nullptr) return reachWhenSorted(*column, pieceRows);
  Reach reach;
  if (sampledRows_ == rows_) {
    addPieces({}, 0, sampledRows_, pieceRows, reach);
    return reach;
  }
  uint32_t first = 0;
  uint32_t longest = 0;
  for (const Window& window : windows_.list) {
    addPieces({}, first, std::min(first + window.rows, sampledRows_), pieceRows, reach);
    first += window.rows;
    longest = std::max(longest, window.rows);
  }
  // A window says nothing of a piece that is longer than itself. The matches may also lie between the windows.
  const auto scaled = [&](double rows) {
    const double all = pieceRows > longest ? real(candidateRows_) : rows * real(candidateRows_) / sampledRows_;
    return std::min(std::max(std::ceil(all / real(pieceRows) - 0.01), 1.0) * real(pieceRows), real(rows_));
  };
  const double rows = scaled(reach.rows);
  const double filtered = scaled(reach.filteredRows);
  const double passing = reach.passingRows == 0 && knowsFirstFilters() ? 0 : scaled(reach.passingRows);
  return {std::ceil(rows / real(pieceRows)), rows, std::ceil(filtered / real(pieceRows)), filtered, passing};
}

}  // namespace underlay::trial
