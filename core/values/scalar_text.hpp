#pragma once

#include "format/enums.hpp"
#include "json/number.hpp"

// Scalars as text, by integer arithmetic alone, so that no digit is lost.
namespace underlay {

inline constexpr int64_t kSecondsInDay = 86'400;
/// INT96 counts its days from the Julian epoch.
inline constexpr int64_t kJulianDayOfEpoch = 2'440'588;

constexpr int fractionDigits(TimeUnit unit) { return 3 * (static_cast<int>(unit) + 1); }
constexpr int64_t ticksInSecond(TimeUnit unit) {
  return unit == TimeUnit::Millis ? 1'000 : unit == TimeUnit::Micros ? 1'000'000 : 1'000'000'000;
}

/// "2024-03-01"; a year outside 0 to 9999 has a sign.
void appendDate(Appender& out, int64_t days);
/// "13:05:00.250"
void appendTime(Appender& out, int64_t ticks, TimeUnit unit);
/// "2024-03-01T13:05:00.250000Z"
void appendTimestamp(Appender& out, int64_t ticks, TimeUnit unit, bool utc);
/// The same for a count of 96 bits. Throws "over-limit" past 10^15 years.
void appendWideTimestamp(Appender& out, __int128_t ticks, TimeUnit unit, bool utc);
/// Twelve bytes: nanoseconds of the day, then the Julian day.
void appendInt96(Appender& out, Bytes value);
/// A two's complement integer of any length, with `scale` digits after the point.
void appendDecimal(Appender& out, Bytes bigEndian, int32_t scale);
void appendDecimal(Appender& out, int64_t unscaled, int32_t scale);
void appendUuid(Appender& out, Bytes bytes);

float halfToFloat(uint16_t half);
/// The shortest decimal that reads back as the same half-precision value.
float shortestHalf(uint16_t half);

}  // namespace underlay
