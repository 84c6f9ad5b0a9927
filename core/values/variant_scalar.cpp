#include "values/variant_scalar.hpp"

#include <array>

#include "bytes/field.hpp"
#include "json/string.hpp"
#include "text/format.hpp"
#include "values/scalar_text.hpp"

namespace underlay {
namespace {

enum class Primitive : uint8_t {
  Null,
  True,
  False,
  Int8,
  Int16,
  Int32,
  Int64,
  Double,
  Decimal4,
  Decimal8,
  Decimal16,
  Date,
  UtcMicros,
  LocalMicros,
  Float,
  Binary,
  String,
  Time,
  UtcNanos,
  LocalNanos,
  Uuid,
};

constexpr std::array kHeaderMeanings{
    "Low bits 00 mark a primitive; type 0 is null.",
    "Low bits 00 mark a primitive; type 1 is true.",
    "Low bits 00 mark a primitive; type 2 is false.",
    "Low bits 00 mark a primitive; type 3 is an 8-bit integer.",
    "Low bits 00 mark a primitive; type 4 is a 16-bit integer.",
    "Low bits 00 mark a primitive; type 5 is a 32-bit integer.",
    "Low bits 00 mark a primitive; type 6 is a 64-bit integer.",
    "Low bits 00 mark a primitive; type 7 is a double.",
    "Low bits 00 mark a primitive; type 8 is a decimal of four bytes.",
    "Low bits 00 mark a primitive; type 9 is a decimal of eight bytes.",
    "Low bits 00 mark a primitive; type 10 is a decimal of 16 bytes.",
    "Low bits 00 mark a primitive; type 11 is a date.",
    "Low bits 00 mark a primitive; type 12 is a UTC timestamp in microseconds.",
    "Low bits 00 mark a primitive; type 13 is a local timestamp in microseconds.",
    "Low bits 00 mark a primitive; type 14 is a float.",
    "Low bits 00 mark a primitive; type 15 is binary.",
    "Low bits 00 mark a primitive; type 16 is a string.",
    "Low bits 00 mark a primitive; type 17 is a time of day.",
    "Low bits 00 mark a primitive; type 18 is a UTC timestamp in nanoseconds.",
    "Low bits 00 mark a primitive; type 19 is a local timestamp in nanoseconds.",
    "Low bits 00 mark a primitive; type 20 is a UUID.",
};

template <class Observer>
struct ScalarWriter {
  Cursor& cursor;
  Appender& out;
  Observer& observer;

  void write() {
    const uint64_t start = cursor.position();
    const uint8_t header = cursor.byte();
    const size_t upper = header >> 2;
    if ((header & 3) == 1) {
      noteNumber(observer, "header", cursor.since(start), header,
                 "Low bits 01 mark a short string; the other six are its length.");
      return string(upper);
    }
    if (upper >= kHeaderMeanings.size()) {
      throwUnsupported("unsupported-variant",
                       format("the Variant has primitive type {}, which Underlay does not know", upper),
                       cursor.since(start));
    }
    noteNumber(observer, "header", cursor.since(start), header, kHeaderMeanings[upper]);
    primitive(static_cast<Primitive>(upper));
  }

  void primitive(Primitive type) {
    using enum Primitive;
    switch (type) {
      case Null: return literal("null");
      case True: return literal("true");
      case False: return literal("false");
      case Int8: return integer<int8_t>();
      case Int16: return integer<int16_t>();
      case Int32: return integer<int32_t>();
      case Int64: return integer<int64_t>();
      case Float: return real<float>();
      case Double: return real<double>();
      case Decimal4: return decimal(4);
      case Decimal8: return decimal(8);
      case Decimal16: return decimal(16);
      case Date: return quoted(appendDate, readField<int32_t>(cursor, observer, "days", "Days since 1970-01-01."));
      case Time:
        return quoted(appendTime, readField<int64_t>(cursor, observer, "time", "Microseconds since midnight."),
                      TimeUnit::Micros);
      case UtcMicros:
      case LocalMicros: return timestamp(TimeUnit::Micros, type == UtcMicros, "Microseconds since 1970-01-01 began.");
      case UtcNanos:
      case LocalNanos: return timestamp(TimeUnit::Nanos, type == UtcNanos, "Nanoseconds since 1970-01-01 began.");
      case Binary: return quoted(appendHex, readOpaque(cursor, length(), observer, "bytes", "The value's bytes."));
      case String: return string(length());
      case Uuid:
        return quoted(appendUuid,
                      readOpaque(cursor, 16, observer, "uuid", "The UUID's 16 bytes, in the order written."));
    }
  }

  void literal(std::string_view json) { out += json; }
  template <class... Args>
  void quoted(void (*append)(Appender&, Args...), std::type_identity_t<Args>... args) {
    out += '"';
    append(out, args...);
    out += '"';
  }
  uint32_t length() { return readField<uint32_t>(cursor, observer, "length", "How many bytes follow."); }

  template <class T>
  void integer() {
    appendInteger(out, readField<T>(cursor, observer, "integer", "The value, little-endian in two's complement."));
  }

  template <class T>
  void real() {
    const uint64_t start = cursor.position();
    const T value = cursor.fixed<T>();
    noteReal(observer, "number", cursor.since(start), value, "The value, in little-endian IEEE 754.");
    appendJsonFloat(out, value);
  }

  void timestamp(TimeUnit unit, bool utc, const char* meaning) {
    quoted(appendTimestamp, readField<int64_t>(cursor, observer, "timestamp", meaning), unit, utc);
  }

  void decimal(size_t width) {
    constexpr const char* kMeaning = "The digits as one integer, little-endian, unlike Parquet's own decimals.";
    const uint64_t start = cursor.position();
    const auto scale = readField<uint8_t>(cursor, observer, "scale", "How many digits follow the point.");
    if (scale > 38) {
      throwDamaged("bad-variant",
                   compared("scale", 38, scale, "a Variant decimal has scale {actual}, above {expected}"),
                   cursor.since(start));
    }
    const Bytes digits = cursor.rest();
    if (width == 4) readField<int32_t>(cursor, observer, "unscaled", kMeaning);
    if (width == 8) readField<int64_t>(cursor, observer, "unscaled", kMeaning);
    if (width == 16) readOpaque(cursor, width, observer, "unscaled", kMeaning);
    std::array<uint8_t, 16> bigEndian{};
    std::ranges::reverse_copy(digits.first(width), bigEndian.begin());
    out += '"';
    appendDecimal(out, Bytes(bigEndian).first(width), scale);
    out += '"';
  }

  void string(uint32_t size) {
    const uint64_t start = cursor.position();
    appendJsonString(out, cursor.take(size));
    if (size == 0) return;
    observer.note(
        {.name = "string", .shape = Shape::Text, .span = cursor.since(start), .meaning = "The value, in UTF-8."});
  }
};

}  // namespace

template <class Observer>
void writeVariantScalar(Cursor& cursor, std::string& out, Observer& observer) {
  Appender appender(out);
  ScalarWriter<Observer>{cursor, appender, observer}.write();
}

template void writeVariantScalar(Cursor&, std::string&, NullObserver&);
template void writeVariantScalar(Cursor&, std::string&, Recorder&);

}  // namespace underlay
