#pragma once

#include "analysis/recover/chunk_fitter.hpp"

// An assignment divides all pages into complete row groups and, unless the data is known to end, the beginning of one
// more. Each `run` may throw Missing or Pause, and is called until it returns.
namespace underlay::recover {

/// The complete row groups, in order.
using Assignment = std::vector<Reach>;

/// Counts the assignments, with row groups of any sizes, as far as two.
class AnyAssignment {
 public:
  AnyAssignment(ChunkFitter& fitter, const PageInventory& inventory) : fitter_(fitter), inventory_(inventory) {}

  void run(Work& work);

  /// Neither is set when the pages cannot be assigned at all.
  std::optional<Assignment> unique;
  bool ambiguous = false;

 private:
  /// The ways to go on from a page at which a row group may begin.
  struct Ways {
    uint32_t start = 0;
    /// The longest first chunk tried.
    Reach tried;
    bool endsHere = false;
    /// The row group from here that leads to an assignment.
    std::optional<Reach> group;
  };

  void step(Work& work);

  ChunkFitter& fitter_;
  const PageInventory& inventory_;
  std::vector<Ways> open_{Ways{}};
  std::map<uint32_t, Ways> settled_;
  uint64_t effort_ = 0;
};

/// The assignment in which every row group but the last has a given number of rows.
class EvenAssignment {
 public:
  EvenAssignment(ChunkFitter& fitter, const PageInventory& inventory, uint64_t rows)
      : rows(rows), fitter_(fitter), inventory_(inventory) {}

  /// False when there is none.
  bool run(Work& work);

  uint64_t rows;
  Assignment groups;
  /// The last pages are either a shorter row group or the beginning of a full one, and were left out.
  bool lastIsUncertain = false;

 private:
  bool beginsWithShortPage(uint32_t start) const;

  ChunkFitter& fitter_;
  const PageInventory& inventory_;
};

}  // namespace underlay::recover
