#pragma once

#include <array>
#include <vector>

#include "format/chunk.hpp"

namespace underlay {

/// The lowest and the highest x, y, z and m, in the order of BoundingBox's fields. NaN where none is stated.
using BoundingBox = std::array<double, 8>;

BoundingBox boundingBoxOf(const Chunk& chunk);
/// Codes of well-known binary; empty when they are not known. Throws a Fault for a list of anything else.
std::vector<uint32_t> geometryTypesOf(const Chunk& chunk);

}  // namespace underlay
