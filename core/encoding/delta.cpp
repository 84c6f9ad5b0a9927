#include "encoding/delta.hpp"

#include "bytes/field.hpp"
#include "encoding/decoders.hpp"
#include "encoding/faults.hpp"
#include "encoding/unpack.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

struct Header {
  uint32_t miniblocks = 0;
  uint32_t miniblockSize = 0;
  uint64_t total = 0;
};

template <class Observer>
uint64_t readVarint(Cursor& cursor, Observer& observer, const char* name, const char* meaning) {
  const uint64_t start = cursor.position();
  const uint64_t value = cursor.varint();
  noteNumber(observer, name, cursor.since(start), static_cast<int64_t>(value), meaning);
  return value;
}

template <class Observer>
Header readHeader(Cursor& cursor, uint32_t count, Observer& observer) {
  const uint64_t start = cursor.position();
  const uint64_t blockSize = readVarint(cursor, observer, "block_size", "How many deltas a block holds.");
  const uint64_t miniblocks =
      readVarint(cursor, observer, "miniblock_count", "How many miniblocks a block has, each with its own bit width.");
  const Span sizes = cursor.since(start);
  const uint64_t total = readVarint(cursor, observer, "value_count", "How many values there are, the first included.");
  if (total < count) throwTooFewValues(total, count, cursor.since(sizes.end));
  if (total > count && count > 0) observer.tolerate(Leniency::SpareDeltas, cursor.since(sizes.end));
  if (total <= 1) return {.total = total};
  // The format asks for multiples of 128 and 32, but any miniblock of whole bytes can be read.
  if (blockSize == 0 || blockSize > INT32_MAX || miniblocks == 0 || miniblocks > blockSize ||
      blockSize % (miniblocks * 8) != 0) {
    throwBadEncoding(format("a delta block of {} cannot be cut into {}", plural(blockSize, "value"),
                            plural(miniblocks, "miniblock")),
                     sizes);
  }
  if (blockSize / miniblocks % 32 != 0) {
    observer.tolerate(Leniency::IrregularMiniblock, sizes);
  } else if (blockSize % 128 != 0) {
    observer.tolerate(Leniency::IrregularDeltaBlock, sizes);
  }
  return {static_cast<uint32_t>(miniblocks), static_cast<uint32_t>(blockSize / miniblocks), total};
}

template <class Observer>
Bytes readWidths(Cursor& cursor, const Header& header, uint64_t left, Observer& observer) {
  const uint64_t start = cursor.position();
  const Bytes widths = cursor.take(header.miniblocks);
  if constexpr (Observer::kRecords) {
    observer.open("bit_widths", start, "One byte a miniblock: how many bits each of its deltas takes.");
    for (uint64_t i = 0; i < widths.size(); ++i) {
      noteNumber(observer, "bit_width", {start + i, start + i + 1}, widths[i],
                 i * header.miniblockSize < left ? "How many bits each delta of this miniblock takes."
                                                 : "The width of a miniblock that is not needed, so it is ignored.");
    }
    observer.close(cursor.position());
  }
  return widths;
}

/// Sums wrap, as the format asks.
template <class T>
void accumulate(Bytes packed, unsigned bits, T minDelta, T value, uint32_t count, T* out) {
  forEachPacked(packed, bits, count, [&](size_t i, uint64_t delta) {
    value += static_cast<T>(delta) + minDelta;
    out[i] = value;
  });
}

/// Reads the block that starts at item `done`, and returns the item after it.
template <class T, class Observer>
uint64_t readBlock(Cursor& cursor, const Header& header, Holds holds, uint64_t done, std::span<T> out,
                   Observer& observer) {
  const uint64_t start = cursor.position();
  observer.open("block", start, "Differences between neighbours, stored as what each exceeds the smallest by.");
  const int64_t minDelta = cursor.zigzag();
  noteNumber(observer, "min_delta", cursor.since(start), minDelta,
             "The block's smallest difference, as a zigzag varint; it is added to every packed delta.");
  uint64_t widthAt = cursor.position();
  for (const uint8_t bits : readWidths(cursor, header, header.total - done, observer)) {
    if (done == header.total) break;
    // Not the type's own width: DuckDB has packed INT32 deltas in 33 bits, and they wrap to the right values.
    if (bits > 64)
      throwBadEncoding(compared("bits", 64, bits, "deltas cannot be {actual} bits wide: the most is {expected}"),
                       {widthAt, widthAt + 1});
    const uint64_t inMiniblock = std::min<uint64_t>(header.miniblockSize, header.total - done);
    const uint64_t body = cursor.position();
    if (bits > 8 * sizeof(T)) observer.tolerate(Leniency::WideDeltas, {widthAt, widthAt + 1});
    const Bytes packed = takePacked(cursor, bits, inMiniblock, header.miniblockSize);
    if (packed.size() < packedBytes(header.miniblockSize, bits))
      observer.tolerate(Leniency::UnpaddedMiniblock, cursor.since(body));
    const auto first = static_cast<uint32_t>(std::min<uint64_t>(done, out.size()));
    const auto kept = static_cast<uint32_t>(std::min<uint64_t>(inMiniblock, out.size() - first));
    if (kept > 0) accumulate<T>(packed, bits, static_cast<T>(minDelta), out[first - 1], kept, &out[first]);
    observer.note({.name = "miniblock",
                   .shape = Shape::Packed,
                   .holds = holds == Holds::Value ? Holds::Delta : holds,
                   .bits = bits,
                   .span = cursor.since(body),
                   .first = first,
                   .count = kept,
                   .number = minDelta,
                   .meaning = "Bit-packed deltas: each, plus the block's smallest, is added to the value before."});
    done += inMiniblock;
    ++widthAt;
  }
  observer.close(cursor.position());
  return done;
}

}  // namespace

template <class T, class Observer>
void decodeDeltas(Cursor& cursor, Holds holds, uint32_t count, T* out, Observer& observer) {
  const Header header = readHeader(cursor, count, observer);
  const uint64_t start = cursor.position();
  const int64_t first = cursor.zigzag();
  if (count == 0) {
    noteNumber(observer, "first_value", cursor.since(start), first, "Unused: the page has no values.");
  } else {
    out[0] = static_cast<T>(first);
    observer.note({.name = "first_value",
                   .shape = Shape::Item,
                   .holds = holds,
                   .span = cursor.since(start),
                   .count = 1,
                   .number = first,
                   .meaning = "The first value itself, as a zigzag varint; the rest are differences."});
  }
  for (uint64_t done = 1; done < header.total;) {
    done = readBlock(cursor, header, holds, done, std::span(out, count), observer);
  }
}

void expectDeltas(Cursor cursor, uint32_t count) {
  if (count <= limits::kTrustedValues) return;
  NullObserver none;
  Cursor header = cursor;
  readHeader(header, count, none);
  decodeDeltas<uint32_t>(cursor, Holds::Value, 0, nullptr, none);
}

template <class Observer>
void decodeDeltaIntegers(const ValueSection& section, Cursor& cursor, Batch& out, Observer& observer) {
  expectDeltas(cursor, section.count);
  reserveFixed(section.count, out, cursor.restSpan());
  if (section.type == PhysicalType::Int32) {
    decodeDeltas(cursor, Holds::Value, section.count, out.valueStorage.data<uint32_t>(), observer);
  } else {
    decodeDeltas(cursor, Holds::Value, section.count, out.valueStorage.data<uint64_t>(), observer);
  }
}

template void decodeDeltas(Cursor&, Holds, uint32_t, uint32_t*, NullObserver&);
template void decodeDeltas(Cursor&, Holds, uint32_t, uint32_t*, Recorder&);
UNDERLAY_INSTANTIATE_DECODER(decodeDeltaIntegers);

}  // namespace underlay
