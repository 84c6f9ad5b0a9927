#pragma once

#include <string>

#include "bytes/cursor.hpp"

namespace underlay {

/// Reads a Variant primitive or short string, header and all, and appends it as JSON.
/// Defined for NullObserver and Recorder.
template <class Observer>
void writeVariantScalar(Cursor& cursor, std::string& out, Observer& observer);

}  // namespace underlay
