#pragma once

#include "bytes/buffer.hpp"
#include "bytes/cursor.hpp"
#include "bytes/observer.hpp"

namespace underlay {

enum class Codec : int32_t { Uncompressed, Snappy, Gzip, Lzo, Brotli, Lz4, Zstd, Lz4Raw };

/// Whether a Recorder is told the literals and copies of this codec's bytes.
inline bool explainsStoredBytes(Codec codec) {
  return codec == Codec::Snappy || codec == Codec::Lz4 || codec == Codec::Lz4Raw;
}

/// Expands `stored` into `out` and returns exactly `size` bytes (for Uncompressed, the input itself).
/// Throws a Fault: "decompression" when the stream is bad or of another size, "unsupported-codec", or "over-limit"
/// before anything is allocated. Defined for NullObserver and Recorder.
template <class Observer>
Bytes decompress(Codec codec, Cursor stored, uint64_t size, Buffer& out, Observer& observer);

}  // namespace underlay
