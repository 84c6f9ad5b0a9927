// Compiled for speed: it runs for every value.
#include "scan/checksum.hpp"

namespace underlay {
namespace {

template <class T>
uint64_t sumOf(const uint8_t* from, size_t count) {
  uint64_t sum = 0;
  for (size_t i = 0; i < count; ++i) sum += load<T>(from + i * sizeof(T));
  return sum;
}

/// Eight bytes at a time, since most byte arrays are too short for a vectorised loop to start.
uint64_t sumOfBytes(const uint8_t* from, size_t count) {
  constexpr uint64_t kEvenBytes = 0x00ff00ff00ff00ff;
  const auto sumOfWord = [](uint64_t word) {
    return ((word & kEvenBytes) + (word >> 8 & kEvenBytes)) * 0x0001000100010001 >> 48;
  };
  if (count < 8) return sumOf<uint8_t>(from, count);
  uint64_t sum = 0;
  size_t at = 0;
  for (; at + 8 < count; at += 8) sum += sumOfWord(load<uint64_t>(from + at));
  return sum + sumOfWord(load<uint64_t>(from + count - 8) >> (8 * (at + 8 - count)));
}

}  // namespace

void ColumnChecksum::add(const Batch& batch, bool isWord) {
  values += batch.count;
  if (batch.arrays != nullptr) {
    for (const ByteView& value : std::span(batch.arrays, batch.count)) {
      bytes += value.size;
      sum += sumOfBytes(value.data, value.size);
    }
    return;
  }
  const size_t size = size_t{batch.count} * batch.width;
  bytes += size;
  if (!isWord) {
    sum += sumOfBytes(batch.fixed, size);
  } else {
    sum += batch.width == 4 ? sumOf<uint32_t>(batch.fixed, batch.count) : sumOf<uint64_t>(batch.fixed, batch.count);
  }
}

}  // namespace underlay
