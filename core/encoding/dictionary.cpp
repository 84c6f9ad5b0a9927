#include "encoding/decoders.hpp"
#include "encoding/faults.hpp"
#include "encoding/hybrid.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

template <size_t Width>
void gather(const void* entries, const uint32_t* indices, size_t count, void* values) {
  const auto* from = static_cast<const uint8_t*>(entries);
  auto* to = static_cast<uint8_t*>(values);
#pragma clang loop unroll_count(4)
  for (size_t i = 0; i < count; ++i) std::memcpy(to + i * Width, from + indices[i] * Width, Width);
}

void lookUp(const Batch& dictionary, const uint32_t* indices, uint32_t count, Batch& out, Span span) {
  if (dictionary.arrays != nullptr) {
    gather<sizeof(ByteView)>(dictionary.arrays, indices, count, reserveViews(count, out));
    return;
  }
  uint8_t* values = reserveFixed(count, out, span);
  const size_t width = out.width;
  switch (width) {
    case 2: return gather<2>(dictionary.fixed, indices, count, values);
    case 4: return gather<4>(dictionary.fixed, indices, count, values);
    case 8: return gather<8>(dictionary.fixed, indices, count, values);
    case 12: return gather<12>(dictionary.fixed, indices, count, values);
    default:
      const Bytes entries{dictionary.fixed, dictionary.count * width};
      for (size_t i = 0; i < count; ++i) copyFront(values + i * width, entries.subspan(indices[i] * width), width);
  }
}

}  // namespace

template <class Observer>
void decodeDictionary(const ValueSection& section, Cursor& cursor, Batch& out, Observer& observer) {
  const Span whole = cursor.restSpan();
  const unsigned bits = readField<uint8_t>(cursor, observer, "bit_width", "How many bits each dictionary index takes.");
  // With no index to hold, the width is whatever the writer made of an empty dictionary.
  if (section.count == 0) return;
  if (bits > 32) {
    throwBadEncoding(
        compared("bits", 32, bits, "dictionary indices cannot be {actual} bits wide: the most is {expected}"),
        cursor.since(whole.start));
  }
  const Batch* dictionary = section.dictionary;
  if (dictionary == nullptr) {
    throwDamaged("missing-dictionary", "the page is dictionary-encoded, but its chunk has no dictionary page", whole);
  }
  if (dictionary->count == 0) {
    throwDamaged("bad-dictionary-index", "the page has values, but its chunk's dictionary is empty", whole);
  }
  const Runs runs{Holds::Index, bits, section.count, dictionary->count - 1};
  const bool storesNoRun = bits == 0 && cursor.remaining() == 0;
  if (!storesNoRun) expectRuns(runs, cursor);
  auto* indices = out.indexStorage.reserve<uint32_t>(section.count);
  if (storesNoRun) {
    observer.tolerate(Leniency::MissingRun, whole);
    fillWide(indices, 0U, section.count);
    observer.note({.name = "run",
                   .shape = Shape::Run,
                   .holds = Holds::Index,
                   .span = cursor.restSpan(),
                   .count = section.count,
                   .meaning = "An index of no bits can only be 0, so the writer stored no run."});
  } else {
    Cursor in = cursor;
    decodeRuns(runs, in, indices, observer);
    cursor = in;
  }
  out.indices = indices;
  lookUp(*dictionary, indices, section.count, out, whole);
}

UNDERLAY_INSTANTIATE_DECODER(decodeDictionary);

}  // namespace underlay
