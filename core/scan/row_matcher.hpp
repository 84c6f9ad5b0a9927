#pragma once

#include "encoding/page_decoder.hpp"
#include "filter/condition.hpp"

namespace underlay {

/// A bit for each row of a row group. Rows past its end are clear, so it grows only with what was really decoded.
class RowBits {
 public:
  /// `flags` are 0 or 1.
  void set(uint64_t firstRow, Bytes flags);
  void intersect(const RowBits& other);
  void unite(const RowBits& other);
  uint64_t count() const;
  /// The first row of the span whose bit is set.
  std::optional<uint64_t> firstIn(Span rows) const;

 private:
  std::vector<uint64_t> words_;
};

/// Evaluates a condition on one row group, a column at a time, so that the file can be read in its own order.
class RowMatcher {
 public:
  explicit RowMatcher(const Condition& condition) : condition_(condition), leaves_(condition.predicates.size()) {}

  /// Takes a page of one of the condition's columns. Rows that are never given do not match.
  void add(const SchemaNode& column, uint64_t firstRow, const DecodedPage& page);
  RowBits matches() const;
  /// The rows that passed one predicate.
  const RowBits& passing(size_t predicate) const [[clang::lifetimebound]] { return leaves_[predicate].rows; }

 private:
  struct Leaf {
    RowBits rows;
    /// Whether the predicate accepts each entry of the chunk's dictionary.
    std::vector<uint8_t> entries;
  };

  const Condition& condition_;
  std::vector<Leaf> leaves_;
  Buffer flags_;
};

}  // namespace underlay
