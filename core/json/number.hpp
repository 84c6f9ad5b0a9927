#pragma once

#include "json/appender.hpp"

namespace underlay {

/// The room that `writeDigits` needs, for a width of up to 20.
inline constexpr size_t kDigitsRoom = 24;
/// Writes a number, with zeros before it up to `width` digits, and returns its end. It may spoil the bytes after that.
char* writeDigits(char* at, uint64_t value, int width = 1);

inline uint64_t magnitudeOf(int64_t value) {
  return value < 0 ? 0 - static_cast<uint64_t>(value) : static_cast<uint64_t>(value);
}

inline void appendDigits(Appender& out, uint64_t value, int width = 1) {
  out.commit(writeDigits(out.room(kDigitsRoom), value, width));
}
inline void appendInteger(Appender& out, int64_t value) {
  char* at = out.room(1 + kDigitsRoom);
  *at = '-';
  out.commit(writeDigits(at + (value < 0 ? 1 : 0), magnitudeOf(value)));
}
/// The integer `digits` with a point before the last `places` of them. A negative number of places adds zeros instead.
void appendWithPoint(Appender& out, std::string_view digits, int32_t places);
/// Two lower-case digits a byte.
void appendHex(Appender& out, Bytes bytes);

/// The shortest number that reads back the same, or "NaN", "Infinity" or "-Infinity" as a string.
void appendJsonFloat(Appender& out, float value);
void appendJsonFloat(Appender& out, double value);
void appendJsonFloat(std::string& out, double value);

}  // namespace underlay
