#pragma once

#include "bytes/cursor.hpp"
#include "codec/output.hpp"

// The codecs that are decoded by their own libraries. Each returns how much of `output` it filled, or
// nothing when the stream gives more than fits.
namespace underlay {

std::optional<size_t> expandZstd(Cursor stored, Output output);
std::optional<size_t> expandGzip(Cursor stored, Output output);
std::optional<size_t> expandBrotli(Cursor stored, Output output);

/// The WebAssembly module leaves out Brotli's dictionary, which would be a tenth of its download. This fills `into`
/// with it when a stream first refers to it, or returns false.
extern bool (*readBrotliDictionary)(std::span<uint8_t> into);

}  // namespace underlay
