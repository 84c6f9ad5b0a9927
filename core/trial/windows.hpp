#pragma once

#include "format/file.hpp"

namespace underlay::trial {

inline double real(uint64_t number) { return static_cast<double>(number); }
inline uint64_t rounded(double number) { return static_cast<uint64_t>(std::clamp(number + 0.5, 0.0, 9e15)); }

/// Consecutive rows of one row group.
struct Window {
  uint32_t rowGroup = 0;
  uint64_t firstRow = 0;
  uint32_t rows = 0;

  bool operator==(const Window&) const = default;
};

/// The rows that are sampled, the same in every column. They are numbered through the windows, from 0.
struct Windows {
  /// In the file's order if whole. Otherwise in an order of which any beginning is spread along the file.
  std::vector<Window> list;
  uint32_t rows = 0;
  /// Whether they are every row of the row groups that they were chosen from.
  bool isWhole = false;
  /// Their length, if each is the beginning of another row group. No dictionary would hold the values of two such.
  std::optional<uint32_t> rowsApart = {};
};

std::vector<uint32_t> allRowGroups(const File& file);
/// At most `rows` rows of these row groups. On a URL each window begins a row group, since finding a later page would
/// take a round trip for each page before it.
Windows chooseWindows(const File& file, const std::vector<uint32_t>& rowGroups, uint32_t rows);
/// About where the windows' pages of a column lie, for windows that begin their row groups.
void requestWindows(const File& file, const Windows& windows, uint32_t column, std::vector<Span>& out);

}  // namespace underlay::trial
