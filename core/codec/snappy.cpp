#include "codec/snappy.hpp"

#include <array>

#include "bytes/buffer.hpp"
#include "bytes/observer.hpp"

namespace underlay {
namespace {

/// What an element's first byte says.
struct Tag {
  /// Which bits of the next four bytes hold a copy's distance, or a long literal's length less one.
  uint32_t mask;
  uint16_t distanceHigh;
  /// 0 for a long literal.
  uint8_t length;
  /// The tag and its operand.
  uint8_t lead;
};

constexpr size_t kLongestShort = 64;
static_assert(kLongestShort <= Buffer::kSlack);

constexpr auto kTags = [] {
  std::array<Tag, 256> tags{};
  for (unsigned byte = 0; byte < tags.size(); ++byte) {
    const unsigned upper = byte >> 2;
    unsigned length = upper + 1;
    unsigned operand = std::array{0, 1, 2, 4}[byte & 3];
    unsigned high = 0;
    if ((byte & 3) == 0 && upper >= 60) {
      length = 0;
      operand = upper - 59;
    } else if ((byte & 3) == 1) {
      length = (upper & 7) + 4;
      high = upper >> 3 << 8;
    }
    tags[byte] = {static_cast<uint32_t>((1ULL << (8 * operand)) - 1), static_cast<uint16_t>(high),
                  static_cast<uint8_t>(length), static_cast<uint8_t>(1 + operand)};
  }
  return tags;
}();

Part element(bool isLiteral, Span span, uint32_t lead, size_t first, uint64_t length, size_t distance) {
  Part part{.span = span, .first = static_cast<uint32_t>(first), .count = static_cast<uint32_t>(length)};
  if (isLiteral) {
    part.name = "literal";
    part.shape = Shape::Literal;
    part.lead = lead;
    part.meaning = "A tag that gives a length, then that many bytes, which go to the output as they are.";
  } else {
    part.name = "copy";
    part.shape = Shape::Copy;
    part.number = static_cast<int64_t>(distance);
    part.meaning = "A length and a distance: repeats bytes that the output already has.";
  }
  return part;
}

/// Expands elements for as long as they are short, valid and far from both ends, and returns the new end of the output.
template <class Observer>
uint8_t* expandCommon(Cursor& stored, Output output, uint8_t* out, Observer& observer) {
  // Room for a literal and a copy, and for the wide steps past them.
  constexpr size_t kMargin = 2 * kLongestShort;
  if (stored.remaining() <= kMargin || static_cast<size_t>(output.end - out) <= kMargin) return out;
  const uint8_t* const start = stored.rest().data();
  const uint8_t* const inLimit = start + stored.remaining() - kMargin;
  const uint8_t* const outLimit = output.end - kMargin;
  const uint8_t* in = start;
  const auto advance = [&](bool isLiteral, size_t size, size_t length, size_t distance) {
    const uint64_t at = stored.position() + static_cast<size_t>(in - start);
    observer.note(element(isLiteral, {at, at + size}, 1, static_cast<size_t>(out - output.begin), length, distance));
    in += size;
    out += length;
  };
  // A copy nearly always follows a literal, so one turn takes both. Sizes come from arithmetic, not from the table,
  // because each tag's address waits on the size before it.
  while (in < inLimit && out < outLimit) {
    unsigned byte = *in;
    if ((byte & 3) == 0) {
      const size_t length = (byte >> 2) + 1;
      copyStep(out, in + 1);
      if (length > kWideStep) [[unlikely]] {
        if (kTags[byte].length == 0) break;
        copyWide(out, in + 1, length);
      }
      advance(true, length + 1, length, 0);
      byte = *in;
      if ((byte & 3) == 0) continue;
    }
    const Tag& tag = kTags[byte];
    const size_t length = tag.length;
    const size_t distance = (load<uint32_t>(in + 1) & tag.mask) + tag.distanceHigh;
    if ((byte & 3) == 3 || distance - 1 >= static_cast<size_t>(out - output.begin)) [[unlikely]] {
      break;
    }
    if (distance < length) [[unlikely]] {
      copyMatch(out, distance, length);
    } else {
      copyStep(out, out - distance);
      if (length > kWideStep) copyWide(out + kWideStep, out + kWideStep - distance, length - kWideStep);
    }
    advance(false, (byte & 3) + 1, length, distance);
  }
  stored.take(static_cast<size_t>(in - start));
  return out;
}

/// Expands one element of any kind, with every check.
template <class Observer>
uint8_t* expandOne(Cursor& stored, Output output, uint8_t* out, Observer& observer) {
  const uint64_t start = stored.position();
  const uint8_t byte = stored.byte();
  const Tag& tag = kTags[byte];
  const bool isLiteral = (byte & 3) == 0;
  const uint64_t operand = loadUnsigned(stored.take(tag.lead - 1));
  const uint64_t length = tag.length == 0 ? operand + 1 : tag.length;
  const uint64_t distance = operand + tag.distanceHigh;
  const auto produced = static_cast<size_t>(out - output.begin);
  if (length > output.size() - produced) throwTooMuchOutput(output.size(), stored.since(start));
  if (isLiteral) {
    const Bytes rest = stored.rest();
    copyFront(out, rest, stored.take(length).size());
  } else {
    if (distance == 0 || distance > produced) throwBadDistance(distance, produced, stored.since(start));
    copyMatch(out, distance, length);
  }
  observer.note(element(isLiteral, stored.since(start), tag.lead, produced, length, distance));
  return out + length;
}

}  // namespace

template <class Observer>
void expandSnappy(Cursor stored, Output output, Observer& observer) {
  const Span whole = stored.restSpan();
  const uint64_t size = stored.varint();
  observer.note({.name = "length",
                 .shape = Shape::Number,
                 .span = stored.since(whole.start),
                 .number = static_cast<int64_t>(size),
                 .meaning = "How many bytes the block expands to, as a varint."});
  if (size != output.size()) throwWrongSize(size, output.size(), stored.since(whole.start));
  uint8_t* out = output.begin;
  while (stored.remaining() > 0) {
    out = expandCommon(stored, output, out, observer);
    out = expandOne(stored, output, out, observer);
  }
  if (out != output.end) throwWrongSize(static_cast<size_t>(out - output.begin), size, whole);
}

template void expandSnappy(Cursor, Output, NullObserver&);
template void expandSnappy(Cursor, Output, Recorder&);

}  // namespace underlay
