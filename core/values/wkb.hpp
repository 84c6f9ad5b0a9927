#pragma once

#include <string>

#include "bytes/cursor.hpp"
#include "bytes/observer.hpp"

namespace underlay {

/// Well-known binary as well-known text, in the form that GEOS writes: "POINT Z (30 10 4.5)". Takes PostGIS's
/// extended type codes as well as ISO's. Faults: "bad-wkb", "unsupported-geometry", "over-limit".
/// Defined for NullObserver and Recorder.
template <class Observer>
std::string wkbToWkt(Cursor bytes, Observer& observer);

}  // namespace underlay
