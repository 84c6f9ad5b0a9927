#pragma once

#include <cmath>

#include "prune/verdict.hpp"
#include "trial/column_values.hpp"
#include "trial/windows.hpp"

namespace underlay::trial {

/// What a condition would leave to be read, were the rows cut into row groups or pages of some size.
struct Reach {
  /// The pieces whose bounds do not rule the condition out, and their rows.
  double pieces = 0;
  double rows = 0;
  /// Those that Bloom filters leave too.
  double filteredPieces = 0;
  double filteredRows = 0;
  /// The rows of the pieces that bounds leave and in which a row may pass the predicates that the engine tests first.
  double passingRows = 0;

  static Reach ofAll(double rows, double pieceRows) {
    const double pieces = std::ceil(rows / pieceRows);
    return {pieces, rows, pieces, rows, rows};
  }
};

/// The sampled values of a condition's columns, on which it judges layouts by the bounds that they would have.
class ConditionSample {
 public:
  /// `windows` are of the row groups that can hold a match, which have `candidateRows` of the file's `rows`.
  ConditionSample(const Condition& condition, PruningRules rules, const Windows& windows, uint64_t candidateRows,
                  uint64_t rows);

  /// A column that is never added rules nothing out.
  void add(ColumnValues values);
  std::vector<uint32_t> columns() const;
  Reach reach(std::optional<uint32_t> sortColumn, uint64_t pieceRows) const;
  /// The file's own row groups in which a row passes the predicates that the engine tests first, if all rows were seen.
  std::optional<std::vector<uint32_t>> passingRowGroups() const;

 private:
  struct Column {
    ColumnValues values;
    std::vector<uint32_t> idsByValue = {};
    /// By id.
    std::vector<uint32_t> ranks = {};
    RowOrder sorted = {};
  };
  struct Judged {
    bool byBounds = true;
    bool byFilters = true;

    void intersect(Judged other) { *this = {byBounds && other.byBounds, byFilters && other.byFilters}; }
    void unite(Judged other) { *this = {byBounds || other.byBounds, byFilters || other.byFilters}; }
  };

  const Column* find(uint32_t column) const [[clang::lifetimebound]];
  Judged judgePiece(uint32_t predicate, const RowOrder& order, uint32_t first, uint32_t end) const;
  bool knowsFirstFilters() const;
  bool passesFirstFilters(const RowOrder& order, uint32_t first, uint32_t end) const;
  void addPieces(const RowOrder& order, uint32_t first, uint32_t end, uint64_t pieceRows, Reach& reach) const;
  Reach reachWhenSorted(const Column& column, uint64_t pieceRows) const;

  const Condition& condition_;
  PruningRules rules_;
  Windows windows_;
  uint64_t candidateRows_;
  uint64_t rows_;
  /// Those that every column has.
  uint32_t sampledRows_;
  std::vector<Column> columns_;
  /// For each predicate, whether it accepts each id.
  std::vector<std::vector<uint8_t>> accepted_;
};

}  // namespace underlay::trial
