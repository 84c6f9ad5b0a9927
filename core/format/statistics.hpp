#pragma once

#include <optional>

#include "bytes/cursor.hpp"

namespace underlay {

/// As stored. values/bounds.hpp says which of these can be trusted.
struct Statistics {
  std::optional<Bytes> oldMin;
  std::optional<Bytes> oldMax;
  std::optional<Bytes> min;
  std::optional<Bytes> max;
  std::optional<int64_t> nullCount;
  std::optional<int64_t> distinctCount;
  std::optional<int64_t> nanCount;
  std::optional<bool> minIsExact;
  std::optional<bool> maxIsExact;
};

/// `encoded` is a Statistics struct that has been skipped over once, or is empty where there is none.
Statistics readStatistics(Bytes encoded);

/// Skips a struct and returns its bytes, to be decoded only if someone asks.
Bytes takeStruct(Cursor& cursor);

}  // namespace underlay
