#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

namespace underlay {

using Bytes = std::span<const uint8_t>;

/// A half-open range of offsets. They are 64-bit because size_t has 32 bits in WebAssembly.
struct Span {
  uint64_t start = 0;
  uint64_t end = 0;

  uint64_t size() const { return end - start; }
  bool empty() const { return end <= start; }
  bool contains(uint64_t offset) const { return start <= offset && offset < end; }
  bool contains(Span other) const { return start <= other.start && other.end <= end; }
  bool overlaps(Span other) const { return std::max(start, other.start) < std::min(end, other.end); }
  Span clippedTo(Span bounds) const {
    const uint64_t from = std::clamp(start, bounds.start, bounds.end);
    return {from, std::clamp(end, from, bounds.end)};
  }
  /// Grows to cover `next`, which starts no earlier, if the two overlap or touch. Returns whether they did.
  bool coalesce(Span next) {
    if (next.start > end) return false;
    end = std::max(end, next.end);
    return true;
  }
  auto operator<=>(const Span&) const = default;
};

/// Reads a little-endian value; every target that we build for is little-endian.
template <class T>
T load(const uint8_t* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

/// An unsigned little-endian integer of up to eight bytes.
inline uint64_t loadUnsigned(Bytes bytes) {
  uint64_t value = 0;
  for (size_t i = std::min<size_t>(bytes.size(), 8); i-- > 0;) value = value << 8 | bytes[i];
  return value;
}

inline std::string_view asText(Bytes bytes [[clang::lifetimebound]]) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}
inline Bytes asBytes(std::string_view text [[clang::lifetimebound]]) {
  return {reinterpret_cast<const uint8_t*>(text.data()), text.size()};
}

}  // namespace underlay
