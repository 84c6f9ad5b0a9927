#pragma once

#include <array>

#include "bytes/cursor.hpp"

// Bit-unpacking, least significant bit first. `in` holds at least `count` items and is never read past; bytes after
// the items, where there are any, spare a copy. Items come in eights, so `out` needs room for up to seven more.
namespace underlay {

/// `bits` is at most the width of an item of `out`.
void unpackBits(Bytes in, unsigned bits, size_t count, uint8_t* out);
void unpackBits(Bytes in, unsigned bits, size_t count, uint32_t* out);
void unpackBits(Bytes in, unsigned bits, size_t count, uint64_t* out);

inline uint64_t packedBytes(uint64_t count, unsigned bits) { return (count * bits + 7) / 8; }

/// Steps over `padded` items of which `count` are needed, and returns the bytes from their start on.
/// Some writers leave out the padding at the end of a page.
inline Bytes takePacked(Cursor& cursor, unsigned bits, uint64_t count, uint64_t padded) {
  const Bytes rest = cursor.rest();
  cursor.expect(packedBytes(count, bits));
  cursor.take(std::min<uint64_t>(packedBytes(padded, bits), rest.size()));
  return rest;
}

/// Calls `visit(index, item)` for each item of up to 64 bits, unpacking a few hundred at a time.
template <class Visit>
void forEachPacked(Bytes in, unsigned bits, size_t count, Visit visit) {
  const auto through = [&]<class Item>(Item /*type*/) {
    std::array<Item, 256> items;  // NOLINT(cppcoreguidelines-pro-type-member-init): written before it is read
    for (size_t first = 0; first < count; first += items.size()) {
      const size_t step = std::min(items.size(), count - first);
      unpackBits(in.subspan(first / 8 * bits), bits, step, items.data());
      for (size_t i = 0; i < step; ++i) visit(first + i, items[i]);
    }
  };
  if (bits <= 32) {
    through(uint32_t{});
  } else {
    through(uint64_t{});
  }
}

}  // namespace underlay
