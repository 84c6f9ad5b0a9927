#pragma once

#include <string>

#include "bytes/span.hpp"
#include "format/enums.hpp"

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
std::string dateText(int64_t days);
/// "13:05:00.250"
std::string timeText(int64_t ticks, TimeUnit unit);
/// "2024-03-01T13:05:00.250000Z"
std::string timestampText(int64_t ticks, TimeUnit unit, bool utc);
/// The same for a count of 96 bits. Throws "over-limit" past 10^15 years.
std::string wideTimestampText(__int128_t ticks, TimeUnit unit, bool utc);
/// Twelve bytes: nanoseconds of the day, then the Julian day.
std::string int96Text(Bytes value);
/// A two's complement integer of any length, with `scale` digits after the point.
std::string decimalText(Bytes bigEndian, int32_t scale);
std::string decimalText(int64_t unscaled, int32_t scale);
std::string uuidText(Bytes bytes);

float halfToFloat(uint16_t half);
/// The shortest decimal that reads back as the same half-precision value.
float shortestHalf(uint16_t half);

/// The shortest number that reads back the same, or "NaN", "Infinity" or "-Infinity" as a string.
void appendJsonFloat(std::string& out, float value);
void appendJsonFloat(std::string& out, double value);

}  // namespace underlay
