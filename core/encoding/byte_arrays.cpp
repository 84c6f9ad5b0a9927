#include <vector>

#include "bytes/wide.hpp"
#include "encoding/decoders.hpp"
#include "encoding/delta.hpp"
#include "encoding/faults.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

[[noreturn]] void throwBadLength(uint32_t index, uint32_t length, size_t left, Span span) {
  if (length > INT32_MAX) {
    throwBadEncoding(
        format("value {} of the page has the negative length {}", grouped(index), static_cast<int32_t>(length)), span);
  }
  throwDamaged(
      "too-few-values",
      compared("bytes", length, left, "value {:,} of the page claims {expected:byte}, with {actual:,} left", index),
      span);
}

Part arrayPart(Holds holds, uint32_t index, uint32_t lead, Span span, const char* meaning) {
  return {.name = holds == Holds::Suffix ? "suffix" : "value",
          .shape = Shape::Item,
          .holds = holds,
          .lead = lead,
          .span = span,
          .first = index,
          .count = 1,
          .meaning = meaning};
}

struct Lengths {
  const char* name;
  Holds holds;
  const char* meaning;
};

template <class Observer>
Span readLengths(const Lengths& lengths, Cursor& cursor, uint32_t count, uint32_t* out, Observer& observer) {
  const uint64_t start = cursor.position();
  observer.open(lengths.name, start, lengths.meaning);
  decodeDeltas(cursor, lengths.holds, count, out, observer);
  observer.close(cursor.position());
  return cursor.since(start);
}

/// Arrays stored back to back, whose lengths were read from `lengthsSpan`.
template <class Observer>
void readArrays(Cursor& cursor, Holds holds, std::span<const uint32_t> lengths, Span lengthsSpan, ByteView* views,
                Observer& observer) {
  if (lengths.empty()) return;
  Cursor in = cursor;
  const bool whole = holds == Holds::Value;
  observer.open(whole ? "arrays" : "suffixes", in.position(), "The bytes that those lengths measure, back to back.");
  for (uint32_t i = 0; i < lengths.size(); ++i) {
    const uint64_t start = in.position();
    const uint32_t length = lengths[i];
    if (length > in.remaining()) throwBadLength(i, length, in.remaining(), lengthsSpan);
    views[i] = {in.take(length).data(), length};
    observer.note(arrayPart(holds, i, 0, in.since(start),
                            whole ? "One value's bytes; its length is stored with the others, ahead of them all."
                                  : "What follows the bytes that this value shares with the one before."));
  }
  observer.close(in.position());
  cursor = in;
}

/// The bytes that the values come to, once each prefix is known to exist.
uint64_t joinedSize(const ValueSection& section, const uint32_t* prefixes, const ByteView* suffixes, Span lengths) {
  uint64_t total = 0;
  uint64_t previous = section.previousValue.size();
  for (uint32_t i = 0; i < section.count; ++i) {
    if (prefixes[i] > previous) {
      throwBadEncoding(
          compared("bytes", static_cast<int32_t>(prefixes[i]), previous,
                   "value {:,} of the page shares {expected} bytes with the one before, which has {actual}", i),
          lengths);
    }
    previous = uint64_t{prefixes[i]} + suffixes[i].size;
    if (section.type == PhysicalType::FixedLenByteArray && previous != section.typeLength) {
      throwBadEncoding(compared("bytes", section.typeLength, previous,
                                "value {:,} of the page has {actual:byte}, not the column's fixed {expected:,}", i),
                       lengths);
    }
    total += previous;
  }
  return total;
}

}  // namespace

template <class Observer>
void decodePlainArrays(const ValueSection& section, Cursor& cursor, Batch& out, Observer& observer) {
  const uint32_t count = section.count;
  Cursor in = cursor;
  // Each takes at least its length, so the bytes run out before a claimed count costs memory.
  ByteView* views = reserveViews(static_cast<uint32_t>(std::min<size_t>(count, in.remaining() / 4)), out);
  for (uint32_t i = 0; i < count; ++i) {
    const uint64_t start = in.position();
    const auto length = in.fixed<uint32_t>();
    if (length > in.remaining()) throwBadLength(i, length, in.remaining(), in.since(start));
    views[i] = {in.take(length).data(), length};
    observer.note(arrayPart(Holds::Value, i, 4, in.since(start), "A four-byte length, then that many bytes."));
  }
  cursor = in;
}

template <class Observer>
void decodeDeltaLengthArrays(const ValueSection& section, Cursor& cursor, Batch& out, Observer& observer) {
  const uint32_t count = section.count;
  expectDeltas(cursor, count);
  auto* lengths = out.indexStorage.reserve<uint32_t>(count);
  const Span span = readLengths({"lengths", Holds::Length, "Every value's length in bytes, delta-encoded."}, cursor,
                                count, lengths, observer);
  readArrays(cursor, Holds::Value, {lengths, count}, span, reserveViews(count, out), observer);
}

template <class Observer>
void decodeDeltaArrays(const ValueSection& section, Cursor& cursor, Batch& out, Observer& observer) {
  const uint32_t count = section.count;
  expectDeltas(cursor, count);
  auto* prefixes = out.indexStorage.reserve<uint32_t>(size_t{count} * 2);
  uint32_t* lengths = prefixes + count;
  const Span prefixSpan = readLengths(
      {"prefix_lengths", Holds::PrefixLength, "How many bytes each value shares with the one before, delta-encoded."},
      cursor, count, prefixes, observer);
  if (count == 0 && cursor.remaining() == 0) return;
  const Span suffixSpan =
      readLengths({"suffix_lengths", Holds::Length, "How many bytes each value adds to its prefix, delta-encoded."},
                  cursor, count, lengths, observer);
  const Bytes rest = cursor.rest();
  auto* views = out.viewStorage.reserve<ByteView>(count);
  readArrays(cursor, Holds::Suffix, {lengths, count}, suffixSpan, views, observer);
  if (count == 0) return;

  const uint64_t size = joinedSize(section, prefixes, views, {prefixSpan.start, suffixSpan.end});
  if (prefixes[0] > 0) observer.tolerate(Leniency::CarriedPrefix, prefixSpan);
  // The value before this page may live in the storage that is about to be reused.
  const Bytes shared = section.previousValue.first(prefixes[0]);
  const std::vector<uint8_t> carried(shared.begin(), shared.end());
  uint8_t* at = reserveDecoded(size, out, cursor.since(prefixSpan.start));
  std::ranges::copy(carried, at);
  const uint8_t* previous = at;
  for (uint32_t i = 0; i < count; ++i) {
    const uint32_t prefix = prefixes[i];
    const ByteView suffix = views[i];
    copyWide(at, previous, prefix);
    copyFront(at + prefix, {suffix.data, std::to_address(rest.end())}, suffix.size);
    views[i] = {at, prefix + suffix.size};
    previous = at;
    at += prefix + suffix.size;
  }
  if (section.type == PhysicalType::ByteArray) out.arrays = views;
}

UNDERLAY_INSTANTIATE_DECODER(decodePlainArrays);
UNDERLAY_INSTANTIATE_DECODER(decodeDeltaLengthArrays);
UNDERLAY_INSTANTIATE_DECODER(decodeDeltaArrays);

}  // namespace underlay
