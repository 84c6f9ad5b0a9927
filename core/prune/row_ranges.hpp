#pragma once

#include <vector>

#include "bytes/span.hpp"

namespace underlay {

/// The rows of a row group that metadata could not rule out, as spans in order that do not touch.
struct RowRanges {
  std::vector<Span> spans;

  static RowRanges all(uint64_t rows);
  /// `rows` start no earlier than the last span does.
  void append(Span rows);
  void intersect(const RowRanges& other);
  void unite(const RowRanges& other);
  bool empty() const { return spans.empty(); }
  bool overlaps(Span rows) const;
  uint64_t count() const;
};

}  // namespace underlay
