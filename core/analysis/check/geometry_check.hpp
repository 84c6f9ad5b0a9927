#pragma once

#include <vector>

#include "analysis/check/findings.hpp"
#include "encoding/page_decoder.hpp"
#include "format/geospatial.hpp"
#include "values/wkb.hpp"

namespace underlay::check {

/// Checks that a GEOMETRY or GEOGRAPHY chunk holds well-known binary, within its bounding box and its list of types.
class GeometryCheck {
 public:
  GeometryCheck(const Chunk& chunk, Findings& findings);

  void checkPage(const Page& page, const DecodedPage& decoded);

 private:
  void checkShape(Bytes shape, const Page& page, std::optional<uint64_t> row);
  /// The place in `edges_` of an edge that the position lies beyond.
  std::optional<size_t> edgeCrossedBy(const Position& position) const;

  const Chunk& chunk_;
  Findings& findings_;
  std::string path_;
  /// An edge that has been found false becomes NaN.
  BoundingBox edges_;
  /// Empty when they are not known, or have been found false.
  std::vector<uint32_t> types_;
  /// The dictionary's entries that have been checked.
  std::vector<bool> checked_;
};

}  // namespace underlay::check
