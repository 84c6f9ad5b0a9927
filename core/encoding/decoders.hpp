#pragma once

#include "encoding/decode.hpp"

// One decoder an encoding, each defined for NullObserver and Recorder. decodeValues has checked that the encoding
// suits the type, and has set the batch's width.
namespace underlay {

template <class Observer>
void decodePlainBooleans(const ValueSection& section, Cursor& cursor, Batch& out, Observer& observer);
template <class Observer>
void decodePlainArrays(const ValueSection& section, Cursor& cursor, Batch& out, Observer& observer);
template <class Observer>
void decodeRleBooleans(const ValueSection& section, Cursor& cursor, Batch& out, Observer& observer);
template <class Observer>
void decodeDictionary(const ValueSection& section, Cursor& cursor, Batch& out, Observer& observer);
template <class Observer>
void decodeDeltaIntegers(const ValueSection& section, Cursor& cursor, Batch& out, Observer& observer);
template <class Observer>
void decodeDeltaLengthArrays(const ValueSection& section, Cursor& cursor, Batch& out, Observer& observer);
template <class Observer>
void decodeDeltaArrays(const ValueSection& section, Cursor& cursor, Batch& out, Observer& observer);
template <class Observer>
void decodeByteStreamSplit(const ValueSection& section, Cursor& cursor, Batch& out, Observer& observer);
template <class Observer>
void decodeAlp(const ValueSection& section, Cursor& cursor, Batch& out, Observer& observer);

#define UNDERLAY_INSTANTIATE_DECODER(name)                                 \
  template void name(const ValueSection&, Cursor&, Batch&, NullObserver&); \
  template void name(const ValueSection&, Cursor&, Batch&, Recorder&)

/// Points the batch at its own storage for `bytes` of values, if they are within the limit.
inline uint8_t* reserveDecoded(uint64_t bytes, Batch& out, Span span) {
  checkLimit("bytes of decoded values in one page", bytes, limits::kPageBytes, span);
  uint8_t* values = out.valueStorage.reserve(bytes);
  out.fixed = values;
  return values;
}

inline uint8_t* reserveFixed(uint32_t count, Batch& out, Span span) {
  return reserveDecoded(uint64_t{count} * out.width, out, span);
}

inline ByteView* reserveViews(uint32_t count, Batch& out) {
  auto* views = out.viewStorage.reserve<ByteView>(count);
  out.arrays = views;
  return views;
}

}  // namespace underlay
