#pragma once

#include "bytes/cursor.hpp"
#include "codec/output.hpp"

// The codecs whose insides are left to their libraries. Each fills `output` exactly.
namespace underlay {

void expandZstd(Cursor stored, Output output);
void expandGzip(Cursor stored, Output output);
void expandBrotli(Cursor stored, Output output);

}  // namespace underlay
