#pragma once

#include "analysis/recover/sibling.hpp"

namespace underlay::recover {

/// Pages that decode as the sibling's columns may still belong to others: any two INT64 columns can stand in for each
/// other. This weighs what the values are like.
struct Evidence {
  const Sibling& sibling;
  /// The file's chunks in order, so that chunk i was assigned to column i modulo the sibling's columns.
  std::vector<ColumnProfile> chunks = {};
  /// The number of chunks in all, if the data ends exactly where one does; else 0.
  size_t exactChunkCount = 0;

  /// A clause that says why the file seems to have other columns; empty if it does not.
  std::string objectionToOrder() const;
  /// The same for other types or units.
  std::string objectionToTypes() const;
  /// The names of the columns that could change places with another without it showing.
  std::string interchangeableColumns() const;

 private:
  size_t columns() const { return sibling.profiles.size(); }
  /// How many chunks are compared with other columns than their own. Another order shows in the first few row groups.
  size_t earlyChunks() const { return std::min(chunks.size(), std::max<size_t>(8 * columns(), 128)); }
  std::string nameOf(size_t column) const;
  /// The mean distance of the early chunks assigned to `column` from the sibling's column `other`.
  float distanceFrom(size_t column, size_t other) const;
  std::string objectionToCount() const;
};

}  // namespace underlay::recover
