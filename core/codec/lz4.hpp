#pragma once

#include "bytes/cursor.hpp"
#include "codec/output.hpp"

// Both fill `output` exactly, and are defined for NullObserver and Recorder.
namespace underlay {

/// LZ4_RAW: one bare block.
template <class Observer>
void expandLz4Raw(Cursor stored, Output output, Observer& observer);

/// The deprecated LZ4: Hadoop's framing, LZ4 frames or a bare block, whichever its writer took the name to mean.
template <class Observer>
void expandLz4(Cursor stored, Output output, Observer& observer);

}  // namespace underlay
