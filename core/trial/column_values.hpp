#pragma once

#include "encoding/page_decoder.hpp"

namespace underlay::trial {

/// The distinct values of a sample, numbered in the order in which they were met.
class DistinctValues {
 public:
  uint32_t idOf(Bytes value);
  Bytes operator[](uint32_t id) const [[clang::lifetimebound]] {
    return {bytes_.data() + starts_[id], starts_[id + 1] - starts_[id]};
  }
  uint32_t count() const { return static_cast<uint32_t>(starts_.size() - 1); }
  size_t totalBytes() const { return bytes_.size(); }

 private:
  struct Slot {
    uint32_t hash = 0;
    /// One more than the id, so that 0 is free.
    uint32_t number = 0;
  };

  std::vector<uint8_t> bytes_;
  std::vector<uint32_t> starts_ = {0};
  std::vector<Slot> table_;
};

/// The sampled rows of one column. Each value is hashed once, so that trials can count and reorder by id.
struct ColumnValues {
  static constexpr uint32_t kNull = UINT32_MAX;

  const SchemaNode* column = nullptr;
  /// The column's own, unless the values were converted.
  PhysicalType type = PhysicalType::Boolean;
  DistinctValues distinct = {};
  /// One for each entry, nulls included. Levels are empty where the column has none.
  std::vector<uint32_t> ids = {};
  std::vector<uint8_t> definitions = {};
  std::vector<uint8_t> repetitions = {};
  /// For a repeated column: each row's first entry.
  std::vector<uint32_t> rowStarts = {};
  uint32_t rows = 0;

  uint32_t firstEntry(uint32_t row) const {
    if (column->maxRepetition == 0) return row;
    return row < rows ? rowStarts[row] : static_cast<uint32_t>(ids.size());
  }
  /// Appends a page's entries `from` to `to`. `dictionaryIds` remembers the ids of its chunk's dictionary.
  void append(const DecodedPage& page, uint32_t from, uint32_t to, std::vector<uint32_t>& dictionaryIds);
  /// The same rows as another type. Nothing if `convert`, which fills `out` and says whether it could, fails once.
  std::optional<ColumnValues> converted(PhysicalType to, bool (*convert)(Bytes value, std::vector<uint8_t>& out)) const;
};

/// Row numbers of a sample, in the order in which they would be written. Empty stands for their own order.
using RowOrder = std::vector<uint32_t>;

/// The ids of a column's distinct values, ascending by value, with NaN last.
std::vector<uint32_t> idsByValue(const ColumnValues& values);
/// A stable sort by a column that is not repeated, with nulls last.
RowOrder sortedRows(const ColumnValues& values, const std::vector<uint32_t>& idsByValue);

}  // namespace underlay::trial
