// Compiled for speed: it runs for every varint.
#include "bytes/cursor.hpp"

#include "text/format.hpp"

namespace underlay {
namespace {

[[noreturn, gnu::noinline]] void throwLongVarint(uint64_t start) {
  throwDamaged("bad-varint", format("the varint at offset {} runs past ten bytes", start),
               Span{start, start + kLongestVarint});
}

}  // namespace

void Cursor::throwTruncated(uint64_t wanted, Span rest) {
  throwDamaged(kTruncated,
               compared("bytes", wanted, rest.size(),
                        "the bytes end early: {expected:byte} wanted at offset {}, and {actual:,} left", rest.start),
               rest);
}

Cursor::Varint Cursor::longVarint(const uint8_t* start, const uint8_t* end, uint64_t limit) {
  const uint8_t* at = start;
  uint64_t value = 0;
  for (size_t shift = 0; shift < kLongestVarint * 7; shift += 7) {
    if (at == end) throwTruncated(1, {limit, limit});
    const uint8_t next = *at++;
    value |= static_cast<uint64_t>(next & 0x7f) << shift;
    if (next < 0x80) return {value, at};
  }
  throwLongVarint(limit - static_cast<size_t>(end - start));
}

}  // namespace underlay
