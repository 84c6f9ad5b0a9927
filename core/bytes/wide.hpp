#pragma once

#include "bytes/span.hpp"

// Copies and fills in whole 16-byte steps. In WebAssembly memcpy and memset of a variable size leave the module, which
// costs more than a short value does. These run up to 15 bytes past `count`: the caller knows that there is room.
namespace underlay {

inline constexpr size_t kWideStep = 16;

template <class T>
using Wide [[gnu::vector_size(kWideStep)]] = T;

template <class T>
void store(void* to, T value) {
  std::memcpy(to, &value, sizeof value);
}

/// The ranges may overlap: all 16 bytes are read first.
inline void copyStep(uint8_t* to, const uint8_t* from) { store(to, load<Wide<uint8_t>>(from)); }

/// Takes one step even when `count` is 0.
inline void copyWide(uint8_t* to, const uint8_t* from, size_t count) {
  size_t done = 0;
#pragma clang loop unroll(disable)
  do {
    copyStep(to + done, from + done);
    done += kWideStep;
  } while (done < count);
}

/// Copies the first `count` bytes of `from`, which has no slack of its own.
inline void copyFront(uint8_t* to, Bytes from, size_t count) {
  constexpr size_t kLong = 256;
  if (count <= kLong && count + kWideStep <= from.size()) [[likely]] {
    copyWide(to, from.data(), count);
  } else if (count > 0) {
    std::memcpy(to, from.data(), count);
  }
}

template <class T>
void fillWide(T* to, T value, size_t count) {
  const Wide<T> values = Wide<T>{} + value;
  for (size_t done = 0; done < count; done += kWideStep / sizeof(T)) store(to + done, values);
}

}  // namespace underlay
