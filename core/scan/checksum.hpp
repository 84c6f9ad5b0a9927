#pragma once

#include "encoding/batch.hpp"

namespace underlay {

/// Proves that every value of a column was decoded, in a form that numpy or a loop over a peer's arrays can reproduce.
struct ColumnChecksum {
  /// Those that are not null, and their bytes.
  uint64_t values = 0;
  uint64_t bytes = 0;
  /// Modulo 2^64: of the values' bits as unsigned integers for INT32, INT64, FLOAT and DOUBLE, else of their bytes.
  uint64_t sum = 0;

  void add(const Batch& batch, bool isWord);
  void add(const ColumnChecksum& other) { *this = {values + other.values, bytes + other.bytes, sum + other.sum}; }
};

}  // namespace underlay
