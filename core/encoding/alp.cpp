#include <array>

#include "bytes/field.hpp"
#include "bytes/wide.hpp"
#include "encoding/decoders.hpp"
#include "encoding/faults.hpp"
#include "encoding/unpack.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

// The format demands these very literals: computed powers may round differently.
template <class Real>
struct Alp;

template <>
struct Alp<float> {
  using Integer = int32_t;
  static constexpr std::array kPowers{1e0F, 1e1F, 1e2F, 1e3F, 1e4F, 1e5F, 1e6F, 1e7F, 1e8F, 1e9F, 1e10F};
  static constexpr std::array kInverses{1e0F, 1e-1F, 1e-2F, 1e-3F, 1e-4F, 1e-5F, 1e-6F, 1e-7F, 1e-8F, 1e-9F, 1e-10F};
};

template <>
struct Alp<double> {
  using Integer = int64_t;
  static constexpr std::array kPowers{1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8, 1e9,
                                      1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18};
  static constexpr std::array kInverses{1e0,   1e-1,  1e-2,  1e-3,  1e-4,  1e-5,  1e-6,  1e-7,  1e-8, 1e-9,
                                        1e-10, 1e-11, 1e-12, 1e-13, 1e-14, 1e-15, 1e-16, 1e-17, 1e-18};
};

template <class T, class Observer>
T readBounded(Cursor& cursor, Observer& observer, const char* name, size_t min, size_t max, const char* meaning) {
  const uint64_t start = cursor.position();
  const T value = readField<T>(cursor, observer, name, meaning);
  if (value < min || value > max) {
    throwBadEncoding(format("the ALP {} is {}, outside {} to {}", name, value, min, max), cursor.since(start));
  }
  return value;
}

template <class Observer>
void readMode(Cursor& cursor, Observer& observer, const char* name, const char* meaning) {
  const uint64_t start = cursor.position();
  if (const auto mode = readField<uint8_t>(cursor, observer, name, meaning); mode != 0) {
    throwUnsupported("unsupported-encoding", format("the ALP {} is {}, and Underlay knows only 0", name, mode),
                     cursor.since(start));
  }
}

/// Returns how many values a vector holds.
template <class Observer>
uint32_t readAlpHeader(Cursor& cursor, uint32_t count, Observer& observer) {
  observer.open("header", cursor.position(), "Says how this page's ALP vectors are laid out.");
  readMode(cursor, observer, "compression_mode", "0 is ALP itself: values are scaled to integers by powers of ten.");
  readMode(cursor, observer, "integer_encoding", "0 means that the integers are bit-packed above their minimum.");
  const auto log = readBounded<uint8_t>(cursor, observer, "log_vector_size", 3, 15,
                                        "Each vector but the last holds 2 to this power of values.");
  const uint64_t start = cursor.position();
  const auto total = readField<uint32_t>(cursor, observer, "num_elements", "How many values the page holds.");
  if (total < count) throwTooFewValues(total, count, cursor.since(start));
  if (total > count) {
    throwBadEncoding(
        compared("values", count, total, "the ALP header counts {actual:value}, but the page has {expected:,}"),
        cursor.since(start));
  }
  observer.close(cursor.position());
  return 1U << log;
}

template <class Real, class Observer>
void patchExceptions(Cursor& cursor, uint16_t exceptions, uint32_t first, uint32_t count, Real* out,
                     Observer& observer) {
  if (exceptions == 0) return;
  Cursor positions = cursor;
  observer.open("exception_positions", cursor.position(), "Which of the vector's values are stored whole.");
  for (uint16_t i = 0; i < exceptions; ++i) {
    readBounded<uint16_t>(cursor, observer, "position", 0, count - 1, "An exception's place within its vector.");
  }
  observer.close(cursor.position());
  observer.open("exceptions", cursor.position(), "The values that scaling would not give back exactly.");
  for (uint16_t i = 0; i < exceptions; ++i) {
    const uint32_t index = first + positions.fixed<uint16_t>();
    const uint64_t start = cursor.position();
    // As an integer, so that a NaN keeps its bits.
    store(out + index, cursor.fixed<typename Alp<Real>::Integer>());
    observer.note({.name = "exception",
                   .shape = Shape::Item,
                   .holds = Holds::Value,
                   .span = cursor.since(start),
                   .first = index,
                   .count = 1,
                   .meaning = "A value's own IEEE 754 bits, which replace the packed placeholder."});
  }
  observer.close(cursor.position());
}

template <class Real, class Observer>
void readVector(Cursor& cursor, uint32_t first, uint32_t count, Real* out, Observer& observer) {
  using Integer = Alp<Real>::Integer;
  observer.open("vector", cursor.position(), "Each value is (frame of reference + packed) × 10^factor × 10^-exponent.");
  const auto exponent = readBounded<uint8_t>(cursor, observer, "exponent", 0, Alp<Real>::kPowers.size() - 1,
                                             "Each integer is multiplied by 10 to minus this power.");
  const auto factor = readBounded<uint8_t>(cursor, observer, "factor", 0, exponent,
                                           "Each integer is first multiplied by 10 to this power.");
  const auto exceptions =
      readBounded<uint16_t>(cursor, observer, "num_exceptions", 0, count, "How many values are stored whole.");
  const auto frame = readField<Integer>(cursor, observer, "frame_of_reference",
                                        "The vector's smallest integer, which is added to every packed one.");
  const auto bits = readBounded<uint8_t>(cursor, observer, "bit_width", 0, 8 * sizeof(Real),
                                         "How many bits each packed integer takes.");
  const uint64_t start = cursor.position();
  const Real power = Alp<Real>::kPowers[factor];
  const Real inverse = Alp<Real>::kInverses[exponent];
  forEachPacked(takePacked(cursor, bits, count, count), bits, count, [=](size_t i, uint64_t delta) {
    out[first + i] = static_cast<Real>(static_cast<Integer>(delta + static_cast<uint64_t>(frame))) * power * inverse;
  });
  observer.note({.name = "packed",
                 .shape = Shape::Packed,
                 .holds = Holds::Delta,
                 .bits = bits,
                 .span = cursor.since(start),
                 .first = first,
                 .count = count,
                 .number = frame,
                 .meaning = "What each scaled integer exceeds the frame of reference by, bit-packed."});
  patchExceptions(cursor, exceptions, first, count, out, observer);
  observer.close(cursor.position());
}

}  // namespace

template <class Observer>
void decodeAlp(const ValueSection& section, Cursor& cursor, Batch& out, Observer& observer) {
  const uint32_t count = section.count;
  const uint32_t vectorSize = readAlpHeader(cursor, count, observer);
  if (count == 0) return;
  Cursor offsets = cursor;
  const uint64_t base = cursor.position();
  observer.open("offsets", base, "Where each vector starts, so that one can be read without the others.");
  for (uint32_t first = 0; first < count; first += vectorSize) {
    readField<uint32_t>(cursor, observer, "offset", "Where a vector starts, counted from the first offset.");
  }
  observer.close(cursor.position());
  reserveFixed(count, out, offsets.restSpan());
  for (uint32_t first = 0; first < count; first += vectorSize) {
    const uint64_t start = offsets.position();
    if (const auto offset = offsets.fixed<uint32_t>(); offset != cursor.position() - base) {
      throwBadEncoding(
          compared("offset", offset, cursor.position() - base,
                   "ALP vector {} is said to start at {expected}, but starts at {actual}", first / vectorSize),
          offsets.since(start));
    }
    const uint32_t inVector = std::min(vectorSize, count - first);
    if (section.type == PhysicalType::Float) {
      readVector(cursor, first, inVector, out.valueStorage.data<float>(), observer);
    } else {
      readVector(cursor, first, inVector, out.valueStorage.data<double>(), observer);
    }
  }
}

UNDERLAY_INSTANTIATE_DECODER(decodeAlp);

}  // namespace underlay
