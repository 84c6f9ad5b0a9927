#include "codec/checksum.hpp"

#include <common/xxhash.h>
#include <zlib.h>

namespace underlay {

uint32_t crc32Of(Bytes bytes) { return static_cast<uint32_t>(crc32_z(0, bytes.data(), bytes.size())); }

uint64_t xxHash64(Bytes bytes) { return XXH64(bytes.data(), bytes.size(), 0); }

}  // namespace underlay
