#include <array>

#include "bytes/wide.hpp"
#include "encoding/decoders.hpp"
#include "encoding/faults.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

/// Transposes 16 values at a time, and returns how many it did. Each round zips the first half of the streams with
/// the second, and log2(Width) rounds leave whole values.
template <size_t Width>
size_t interleaveWide(const uint8_t* streams, size_t count, uint8_t* out) {
  size_t done = 0;
  for (; done + kWideStep <= count; done += kWideStep) {
    std::array<Wide<uint8_t>, Width> rows{};
    for (size_t i = 0; i < Width; ++i) rows[i] = load<Wide<uint8_t>>(streams + i * count + done);
    for (size_t round = 1; round < Width; round *= 2) {
      const auto before = rows;
      for (size_t i = 0; i < Width / 2; ++i) {
        const Wide<uint8_t> a = before[i];
        const Wide<uint8_t> b = before[i + Width / 2];
        rows[2 * i] = __builtin_shufflevector(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
        rows[2 * i + 1] = __builtin_shufflevector(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
      }
    }
    for (size_t i = 0; i < Width; ++i) store(out + done * Width + i * kWideStep, rows[i]);
  }
  return done;
}

void interleave(const uint8_t* streams, size_t width, size_t count, uint8_t* out) {
  size_t done = 0;
  if (width == 2) done = interleaveWide<2>(streams, count, out);
  if (width == 4) done = interleaveWide<4>(streams, count, out);
  if (width == 8) done = interleaveWide<8>(streams, count, out);
  for (size_t stream = 0; stream < width; ++stream) {
    for (size_t i = done; i < count; ++i) out[i * width + stream] = streams[stream * count + i];
  }
}

}  // namespace

template <class Observer>
void decodeByteStreamSplit(const ValueSection& section, Cursor& cursor, Batch& out, Observer& observer) {
  const uint32_t count = section.count;
  if (count == 0) return;
  const Span whole = cursor.restSpan();
  const Bytes streams = cursor.take(uint64_t{count} * out.width);
  // Nothing else says where one stream ends, so with bytes to spare every value could be wrong.
  if (cursor.remaining() > 0) {
    throwBadEncoding(
        compared("bytes", streams.size(), whole.size(),
                 "the byte streams take {actual:byte}, but {:value} of {:byte} need {expected:,}", count, out.width),
        whole);
  }
  interleave(streams.data(), out.width, count, reserveFixed(count, out, whole));
  for (uint64_t stream = 0; stream < out.width; ++stream) {
    observer.note({.name = "stream",
                   .shape = Shape::Stream,
                   .holds = Holds::Value,
                   .span = {whole.start + stream * count, whole.start + (stream + 1) * count},
                   .count = count,
                   .number = static_cast<int64_t>(stream),
                   .meaning = "The same byte of every value, kept together because such bytes compress better."});
  }
}

UNDERLAY_INSTANTIATE_DECODER(decodeByteStreamSplit);

}  // namespace underlay
