#pragma once

#include "bytes/cursor.hpp"
#include "codec/output.hpp"

namespace underlay {

/// Fills `output` exactly, from a raw Snappy block. Defined for NullObserver and Recorder.
template <class Observer>
void expandSnappy(Cursor stored, Output output, Observer& observer);

}  // namespace underlay
