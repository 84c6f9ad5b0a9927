#pragma once

#include <array>
#include <functional>
#include <string>

#include "bytes/cursor.hpp"
#include "bytes/observer.hpp"

namespace underlay {

/// Well-known binary as well-known text, in the form that GEOS writes: "POINT Z (30 10 4.5)". Takes PostGIS's
/// extended type codes as well as ISO's. Faults: "bad-wkb", "unsupported-geometry", "over-limit".
/// Defined for NullObserver and Recorder.
template <class Observer>
std::string wkbToWkt(Cursor bytes, Observer& observer);

/// x, y, z and m; NaN where there is none.
using Position = std::array<double, 4>;
using PositionVisitor = std::function<void(const Position&)>;

/// Reads as wkbToWkt does, but gives each position instead of text. Returns the shape's ISO type code.
uint32_t visitWkb(Cursor bytes, const PositionVisitor& visit);

}  // namespace underlay
