#pragma once

#include "bytes/field.hpp"
#include "bytes/wide.hpp"
#include "encoding/unpack.hpp"

// The RLE/bit-packing hybrid, which holds levels, dictionary indices and booleans.
namespace underlay {

struct Runs {
  /// Level, Index or Value (a boolean).
  Holds holds = Holds::Level;
  unsigned bits = 1;
  uint32_t count = 0;
  /// The largest item allowed.
  uint32_t max = 1;
};

[[noreturn]] void throwItemTooLarge(Runs runs, uint32_t item, uint32_t index, Span span);
[[noreturn]] void throwRunTooLong(Span header);

/// Throws as decodeRuns would if the runs end before `runs.count` items, without needing room for them.
void countRuns(Runs runs, Cursor cursor);
/// Comes before making room for the items.
inline void expectRuns(const Runs& runs, const Cursor& cursor) {
  if (runs.count > limits::kTrustedValues) [[unlikely]]
    countRuns(runs, cursor);
}

/// Checks items that were unpacked from bytes at position `start`.
template <class T>
void checkPacked(const Runs& runs, const T* out, uint32_t first, uint32_t count, uint64_t start) {
  if (runs.max >= (1ULL << runs.bits) - 1) return;
  const T* items = out + first;
  T largest = 0;
  for (uint32_t i = 0; i < count; ++i) largest = std::max(largest, items[i]);
  if (largest <= runs.max) [[likely]] {
    return;
  }
  uint32_t bad = 0;
  while (items[bad] <= runs.max) ++bad;
  throwItemTooLarge(runs, items[bad], first + bad,
                    {start + uint64_t{bad} * runs.bits / 8, start + packedBytes(bad + 1, runs.bits)});
}

/// Decodes into a Buffer's storage, and returns whether one repeated item made up the whole.
template <class T, class Observer>
[[gnu::always_inline]] inline bool decodeRuns(const Runs runs, Cursor& cursor, T* out, Observer& observer) {
  for (uint32_t done = 0; done < runs.count;) {
    const uint64_t start = cursor.position();
    const uint64_t header = cursor.varint();
    if (header > UINT32_MAX) throwRunTooLong(cursor.since(start));
    const bool isPacked = (header & 1) != 0;
    const uint64_t length = isPacked ? (header >> 1) * 8 : header >> 1;
    const uint64_t body = cursor.position();
    Part part{.holds = runs.holds,
              .bits = static_cast<uint8_t>(runs.bits),
              .lead = static_cast<uint32_t>(body - start),
              .first = done,
              .count = static_cast<uint32_t>(std::min<uint64_t>(length, runs.count - done))};
    if (length == 0) [[unlikely]]
      observer.tolerate(Leniency::EmptyRun, cursor.since(start));
    if (isPacked) {
      if (length > part.count && packedBytes(length, runs.bits) > cursor.remaining()) [[unlikely]] {
        observer.tolerate(runs.holds == Holds::Level ? Leniency::UnpaddedLevels : Leniency::UnpaddedRun,
                          {start, cursor.restSpan().end});
      }
      unpackBits(takePacked(cursor, runs.bits, part.count, length), runs.bits, part.count, out + done);
      part.name = "packed";
      part.shape = Shape::Packed;
      part.span = cursor.since(start);
      part.meaning = "An odd header counts groups of eight items, which follow packed from each byte's lowest bit up.";
      observer.note(part);
      checkPacked(runs, out, done, part.count, body);
    } else {
      const auto item = static_cast<uint32_t>(loadUnsigned(cursor.take(sizeof(T) == 1 ? 1 : (runs.bits + 7) / 8)));
      part.name = "run";
      part.shape = Shape::Run;
      part.span = cursor.since(start);
      part.number = item;
      part.meaning = "An even header is twice the run's length; the one item that repeats follows it.";
      observer.note(part);
      if (item > runs.max) throwItemTooLarge(runs, item, done, part.span);
      fillWide(out + done, static_cast<T>(item), part.count);
      if (part.count == runs.count) return true;
    }
    done += part.count;
  }
  return false;
}

/// Runs that own all of `section`: DuckDB leaves spare bytes after the last one.
template <class Observer>
[[gnu::always_inline]] inline bool decodeRunSection(const Runs runs, Cursor section, uint8_t* out, Observer& observer) {
  const bool uniform = decodeRuns(runs, section, out, observer);
  if (section.remaining() > 0) observer.tolerate(Leniency::SpareLevelBytes, section.restSpan());
  readOpaque(section, section.remaining(), observer, "padding", "Bytes after the last run that is needed.");
  return uniform;
}

template <class Observer>
Cursor takePrefixedRuns(Cursor& cursor, Observer& observer) {
  return cursor.section(readField<uint32_t>(cursor, observer, "length", "How many bytes of runs follow."));
}

}  // namespace underlay
