#pragma once

#include "analysis/advise/advice.hpp"

// What a column would take if it were encoded otherwise, scaled up from its sample. Underlay has no compressor, so
// a forecast counts uncompressed bytes. It is stated only where compression could not change the saving much.
namespace underlay::advise {

inline double real(uint64_t number) { return static_cast<double>(number); }

enum class Change : uint8_t {
  LargerDictionary,
  AddDictionary,
  DropDictionary,
  DeltaIntegers,
  DeltaStrings,
  SplitStreams
};

struct Forecast {
  Change change = Change::DropDictionary;
  const ColumnSample* sample = nullptr;
  /// Stored bytes of the column's pages.
  uint64_t before = 0;
  uint64_t after = 0;
  /// Whether the saving is sure enough to be stated.
  bool firm = false;
  /// The size of the whole dictionary that a chunk would need.
  uint64_t dictionaryEntries = 0;
  uint64_t dictionaryBytes = 0;

  uint64_t saving() const { return before - after; }
};

/// The change that saves most; nothing if none saves, or the sample is too small to tell.
std::optional<Forecast> bestForecast(const ColumnTotals& column, const ColumnSample& sample);

/// The distinct values in the sampled chunk.
struct Cardinality {
  double distinct = 0;
  /// Whether the sample looks uniformly drawn from a fixed set, so that `distinct` is an estimate and not a bound.
  bool even = false;
  /// Whether the sample had stopped finding new values.
  bool exhausted = false;
};
Cardinality cardinalityOf(const ColumnSample& sample);

}  // namespace underlay::advise
