#pragma once

#include <vector>

#include "bytes/span.hpp"

namespace underlay {

/// A form that a decoder reads though other readers may not. `check` reports each; see analysis/check/properties.cpp.
enum class Leniency : uint8_t {
  UnpaddedMiniblock,
  IrregularDeltaBlock,
  IrregularMiniblock,
  WideDeltas,
  SpareDeltas,
  CarriedPrefix,
  UnpaddedRun,
  UnpaddedLevels,
  EmptyRun,
  MissingRun,
  SpareLevelBytes,
  SpareValueBytes,
  EmptyCompressedValues,
  Lz4Frame,
  Lz4BareBlock,
  Lz4SplitBlock,
  Lz4ShortTail,
  ZlibForGzip,
};

struct Tolerated {
  Leniency leniency;
  Span span;
  /// Whether the span counts in decompressed bytes.
  bool isDecompressed;
};

/// The first place of each kind in one page.
using ToleratedList = std::vector<Tolerated>;

}  // namespace underlay
