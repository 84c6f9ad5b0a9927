#include "encoding/decode.hpp"

#include "encoding/decoders.hpp"
#include "encoding/faults.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

using enum PhysicalType;

[[noreturn, gnu::noinline]] void throwUnknownType(PhysicalType type, Span span) {
  throwUnsupported("unsupported-encoding",
                   format("the values have physical type {}, which Underlay does not know", static_cast<int32_t>(type)),
                   span);
}

uint32_t widthOf(const ValueSection& section, Span span) {
  switch (section.type) {
    case Boolean: return 1;
    case Int32:
    case Float: return 4;
    case Int64:
    case Double: return 8;
    case Int96: return 12;
    case ByteArray: return 0;
    case FixedLenByteArray: return section.typeLength;
    default: throwUnknownType(section.type, span);
  }
}

template <class Observer>
using Decoder = void (*)(const ValueSection&, Cursor&, Batch&, Observer&);

/// Null where the format does not allow the pair.
template <class Observer>
Decoder<Observer> decoderFor(Encoding encoding, PhysicalType type) {
  switch (encoding) {
    case Encoding::Plain:
      if (type == Boolean) return decodePlainBooleans;
      if (type == ByteArray) return decodePlainArrays;
      break;
    case Encoding::PlainDictionary:
    case Encoding::RleDictionary: return decodeDictionary;
    case Encoding::Rle:
      if (type == Boolean) return decodeRleBooleans;
      break;
    case Encoding::DeltaBinaryPacked:
      if (type == Int32 || type == Int64) return decodeDeltaIntegers;
      break;
    case Encoding::DeltaLengthByteArray:
      if (type == ByteArray) return decodeDeltaLengthArrays;
      break;
    case Encoding::DeltaByteArray:
      if (type == ByteArray || type == FixedLenByteArray) return decodeDeltaArrays;
      break;
    case Encoding::ByteStreamSplit:
      if (type != Boolean && type != Int96 && type != ByteArray) return decodeByteStreamSplit;
      break;
    case Encoding::Alp:
      if (type == Float || type == Double) return decodeAlp;
      break;
    default: break;
  }
  return nullptr;
}

/// The values are already in their PLAIN form, so the batch points at the page.
template <class Observer>
void decodePlainFixed(const ValueSection& section, Cursor& cursor, Batch& out, Observer& observer) {
  const uint64_t start = cursor.position();
  out.fixed = cursor.take(uint64_t{section.count} * out.width).data();
  if (section.count == 0) return;
  observer.note({.name = "plain",
                 .shape = Shape::Fixed,
                 .holds = Holds::Value,
                 .span = cursor.since(start),
                 .count = section.count,
                 .number = out.width,
                 .meaning = "Values of one size, back to back."});
}

template <class Observer>
[[gnu::noinline]] void decodeOther(const ValueSection& section, Cursor& cursor, Batch& out, Observer& observer) {
  const Decoder<Observer> decode = decoderFor<Observer>(section.encoding, section.type);
  if (decode == nullptr) throwWrongEncoding(section.encoding, nameOf(section.type) + " values", cursor.restSpan());
  // For a page of nulls alone, some writers leave out the encoding's header too.
  if (section.count > 0 || cursor.remaining() > 0) decode(section, cursor, out, observer);
  if (section.count == 0 && section.type == ByteArray) reserveViews(0, out);
}

}  // namespace

template <class Observer>
void decodeValues(const ValueSection& section, Cursor& cursor, Batch& out, Observer& observer) {
  const Span whole = cursor.restSpan();
  // The count is set last, so that a fault leaves an empty batch.
  out.count = 0;
  out.fixed = nullptr;
  out.arrays = nullptr;
  out.indices = nullptr;
  out.width = widthOf(section, whole);
  try {
    if (section.encoding == Encoding::Plain && section.type != Boolean && section.type != ByteArray) {
      decodePlainFixed(section, cursor, out, observer);
    } else {
      decodeOther(section, cursor, out, observer);
    }
  } catch (Fault& fault) {
    restate(fault, section.count, "value", whole);
    throw;
  }
  out.count = section.count;
}

UNDERLAY_INSTANTIATE_DECODER(decodeValues);

}  // namespace underlay
