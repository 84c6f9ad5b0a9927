#pragma once

#include "encoding/decode.hpp"
#include "trial/compression.hpp"

// How long Underlay's own decoders take on this machine, in milliseconds. These need the host's clock.
namespace underlay::trial {

double timeToDecompress(Compression compression, Bytes stored, size_t size);
double timeToDecode(const ValueSection& section, Bytes encoded, Batch& out);

}  // namespace underlay::trial
