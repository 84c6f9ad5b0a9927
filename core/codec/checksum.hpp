#pragma once

#include "bytes/span.hpp"

namespace underlay {

/// The CRC-32 of gzip.
uint32_t crc32Of(Bytes bytes);
/// XXH64 with seed 0.
uint64_t xxHash64(Bytes bytes);

}  // namespace underlay
