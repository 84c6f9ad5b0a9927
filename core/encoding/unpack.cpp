#include "encoding/unpack.hpp"

#include <utility>

#include "bytes/wide.hpp"

namespace underlay {
namespace {

/// A group is eight items, so as many bytes as an item has bits. A kernel may read this far past its last group.
constexpr size_t kOverread = 16;

template <class T>
using Kernel = void (*)(const uint8_t* in, unsigned bits, size_t groups, T* out);

/// Each byte's bits, one to a byte: the levels of a flat column, and booleans.
constexpr auto kSpreadBits = [] {
  std::array<uint64_t, 256> spread{};
  for (size_t byte = 0; byte < spread.size(); ++byte) {
    for (size_t bit = 0; bit < 8; ++bit) spread[byte] |= static_cast<uint64_t>(byte >> bit & 1) << (8 * bit);
  }
  return spread;
}();

template <class T, unsigned Bits>
void unpackNarrow(const uint8_t* in, unsigned /*bits*/, size_t groups, T* out) {
#pragma clang loop unroll(disable) vectorize(disable)
  for (; groups > 0; --groups, in += Bits, out += 8) {
    if constexpr (sizeof(T) == 1 && Bits == 1) {
      store(out, kSpreadBits[*in]);
    } else {
#pragma clang loop unroll(full)
      for (unsigned i = 0; i < 8; ++i) {
        out[i] = static_cast<T>(load<uint64_t>(in + i * Bits / 8) >> (i * Bits % 8) & ((1ULL << Bits) - 1));
      }
    }
  }
}

void unpackAnyWidth(const uint8_t* in, unsigned bits, size_t groups, uint64_t* out) {
  const uint64_t mask = bits == 64 ? ~0ULL : (1ULL << bits) - 1;
  for (; groups > 0; --groups, in += bits, out += 8) {
    for (unsigned i = 0; i < 8; ++i) {
      const uint8_t* at = in + i * bits / 8;
      const unsigned shift = i * bits % 8;
      // Two shifts, since one of 64 is undefined.
      out[i] = (load<uint64_t>(at) >> shift | static_cast<uint64_t>(at[8]) << 1 << (63 - shift)) & mask;
    }
  }
}

template <class T>
constexpr auto kKernels = []<unsigned... Bits>(std::integer_sequence<unsigned, Bits...>) {
  return std::array<Kernel<T>, sizeof...(Bits)>{unpackNarrow<T, Bits>...};
}(std::make_integer_sequence<unsigned, 8 * sizeof(T) + 1>());

template <class T>
void unpackWith(Kernel<T> kernel, Bytes in, unsigned bits, size_t count, T* out) {
  const size_t groups = (count + 7) / 8;
  if (groups * bits + kOverread <= in.size()) [[likely]] {
    kernel(in.data(), bits, groups, out);
    return;
  }
  if (bits == 0) {
    std::fill_n(out, count, T{0});
    return;
  }
  // The groups too near the end are unpacked from a padded copy.
  const size_t safe = in.size() < kOverread ? 0 : (in.size() - kOverread) / bits;
  kernel(in.data(), bits, safe, out);
  std::array<uint8_t, 2 * (kOverread + 8 * sizeof(T))> tail{};
  std::ranges::copy(in.subspan(safe * bits), tail.begin());
  kernel(tail.data(), bits, groups - safe, out + safe * 8);
}

}  // namespace

void unpackBits(Bytes in, unsigned bits, size_t count, uint8_t* out) {
  unpackWith(kKernels<uint8_t>[bits], in, bits, count, out);
}

void unpackBits(Bytes in, unsigned bits, size_t count, uint32_t* out) {
  unpackWith(kKernels<uint32_t>[bits], in, bits, count, out);
}

void unpackBits(Bytes in, unsigned bits, size_t count, uint64_t* out) {
  unpackWith(unpackAnyWidth, in, bits, count, out);
}

}  // namespace underlay
