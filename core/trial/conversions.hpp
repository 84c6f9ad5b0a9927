#pragma once

#include "trial/column_values.hpp"

namespace underlay::trial {

struct Conversion {
  /// The new type, for people.
  std::string_view name;
  ColumnValues values;
};

/// A narrower type that holds every sampled value exactly, if there is one.
std::optional<Conversion> narrowerType(const ColumnValues& values);
/// INT96 as INT64 microseconds, which is how any writer would store it today.
ColumnValues asMicroseconds(const ColumnValues& values);

}  // namespace underlay::trial
