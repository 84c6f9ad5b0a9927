// Compiled for speed: it runs for every value.
#include "values/scalar_text.hpp"

#include <array>
#include <cmath>
#include <utility>

#include "bytes/fault.hpp"

namespace underlay {
namespace {

/// Far above any engine's 76 digits; it bounds the quadratic conversion.
constexpr size_t kDecimalBytes = 4096;

struct Floored {
  int64_t quotient;
  int64_t remainder;
};

Floored floorDivide(int64_t value, int64_t divisor) {
  const int64_t remainder = value % divisor;
  return remainder < 0 ? Floored{value / divisor - 1, remainder + divisor} : Floored{value / divisor, remainder};
}

void appendScaled(Appender& out, std::string_view digits, bool negative, int32_t scale) {
  checkLimit("digits of scale", magnitudeOf(scale), kDecimalBytes * 3);
  if (negative) out += '-';
  appendWithPoint(out, digits, scale);
}

/// Of the integer that `bigEndian` holds, without its sign.
std::string digitsOf(Bytes bigEndian, bool negative) {
  constexpr uint32_t kLimb = 1'000'000'000;
  std::array<uint32_t, kDecimalBytes / 3> limbs;
  size_t used = 0;
  const auto shiftAndAdd = [&](int bits, uint64_t carry) {
#pragma clang loop unroll(disable)
    for (size_t at = 0; at < used || carry > 0; ++at) {
      if (at == used) limbs[used++] = 0;
      carry += uint64_t{limbs[at]} << bits;
      limbs[at] = static_cast<uint32_t>(carry % kLimb);
      carry /= kLimb;
    }
  };
  uint32_t word = 0;
  for (size_t at = 0; at < bigEndian.size(); ++at) {
    word = word << 8 | (negative ? 255 - bigEndian[at] : bigEndian[at]);
    if ((bigEndian.size() - at) % 4 == 1) shiftAndAdd(32, std::exchange(word, 0));
  }
  if (negative) shiftAndAdd(0, 1);
  std::string digits;
  {
    Appender out(digits);
    for (size_t at = used; at-- > 0;) appendDigits(out, limbs[at], at + 1 == used ? 1 : 9);
  }
  return digits;
}

void appendDateAndTime(Appender& out, int64_t days, int64_t ticksOfDay, TimeUnit unit, bool utc) {
  appendDate(out, days);
  out += 'T';
  appendTime(out, ticksOfDay, unit);
  if (utc) out += 'Z';
}

}  // namespace

// Years are counted from March in 400-year cycles, which puts the leap day last. std::chrono stops at year 32767.
[[gnu::noinline]] void appendDate(Appender& out, int64_t days) {
  const auto [cycle, dayOfCycle] = floorDivide(days + 719'468, 146'097);
  const uint32_t century = std::min(static_cast<uint32_t>(dayOfCycle) / 36'524, 3U);
  const uint32_t dayOfCentury = static_cast<uint32_t>(dayOfCycle) - century * 36'524;
  const uint32_t yearOfFour = std::min(dayOfCentury % 1461 / 365, 3U);
  const uint32_t dayOfYear = dayOfCentury % 1461 - yearOfFour * 365;
  const uint32_t sinceMarch = (5 * dayOfYear + 2) / 153;
  const uint32_t yearOfCycle = century * 100 + dayOfCentury / 1461 * 4 + yearOfFour + (sinceMarch >= 10 ? 1 : 0);
  const int64_t year = cycle * 400 + yearOfCycle;
  const uint32_t month = (sinceMarch + 2) % 12 + 1;
  const uint32_t day = dayOfYear - (153 * sinceMarch + 2) / 5 + 1;
  char* at = out.room(2 * kDigitsRoom);
  if (year < 0 || year > 9999) *at++ = year < 0 ? '-' : '+';
  // Written as one number, with zeros where the separators go.
  at = writeDigits(writeDigits(at, magnitudeOf(year), 4), month * 1000 + day, 6);
  at[-6] = at[-3] = '-';
  out.commit(at);
}

[[gnu::noinline]] void appendTime(Appender& out, int64_t ticks, TimeUnit unit) {
  const auto perSecond = static_cast<uint64_t>(ticksInSecond(unit));
  const uint64_t seconds = magnitudeOf(ticks) / perSecond;
  const auto ofHour = static_cast<uint32_t>(seconds % 3600);
  char* at = out.room(2 * kDigitsRoom);
  if (ticks < 0) *at++ = '-';
  at = writeDigits(at, seconds / 3600 * 1'000'000 + (ofHour / 60 * 1000 + ofHour % 60), 8);
  at[-6] = at[-3] = ':';
  *at = '.';
  out.commit(writeDigits(at + 1, magnitudeOf(ticks) - seconds * perSecond, fractionDigits(unit)));
}

void appendTimestamp(Appender& out, int64_t ticks, TimeUnit unit, bool utc) {
  const auto [days, ticksOfDay] = floorDivide(ticks, kSecondsInDay * ticksInSecond(unit));
  appendDateAndTime(out, days, ticksOfDay, unit, utc);
}

void appendWideTimestamp(Appender& out, __int128_t ticks, TimeUnit unit, bool utc) {
  constexpr int64_t kMaxDays = 365'242'500'000'000'000;
  const int64_t ticksInDay = kSecondsInDay * ticksInSecond(unit);
  const __int128_t days = (ticks < 0 ? ticks - (ticksInDay - 1) : ticks) / ticksInDay;
  if (days > kMaxDays || days < -kMaxDays)
    throwUnsupported("over-limit", "a timestamp is past Underlay's limit of 10^15 years from 1970");
  appendDateAndTime(out, static_cast<int64_t>(days), static_cast<int64_t>(ticks - days * ticksInDay), unit, utc);
}

void appendInt96(Appender& out, Bytes value) {
  constexpr int64_t kMicrosInDay = kSecondsInDay * 1'000'000;
  const auto nanos = load<int64_t>(value.data());
  const int64_t julianDay = load<int32_t>(value.data() + 8);
  auto [days, nanosOfDay] = floorDivide(nanos, kMicrosInDay * 1000);
  days += julianDay - kJulianDayOfEpoch;
  if (julianDay < 0 && nanos % 1000 == 0) {
    // Spark adds the Julian epoch in 64-bit microseconds, which wraps for its farthest dates. Wrapping back undoes it.
    const uint64_t micros = static_cast<uint64_t>(days) * kMicrosInDay + static_cast<uint64_t>(nanosOfDay / 1000);
    const Floored unwrapped = floorDivide(static_cast<int64_t>(micros), kMicrosInDay);
    days = unwrapped.quotient;
    nanosOfDay = unwrapped.remainder * 1000;
  }
  appendDateAndTime(out, days, nanosOfDay, TimeUnit::Nanos, false);
}

void appendDecimal(Appender& out, Bytes bigEndian, int32_t scale) {
  checkLimit("bytes in one decimal", bigEndian.size(), kDecimalBytes);
  const bool negative = !bigEndian.empty() && bigEndian[0] >= 0x80;
  // Most values need far fewer bytes than their column gives them.
  while (!bigEndian.empty() && bigEndian[0] == (negative ? 255 : 0)) bigEndian = bigEndian.subspan(1);
  if (bigEndian.size() >= sizeof(int64_t)) return appendScaled(out, digitsOf(bigEndian, negative), negative, scale);
  int64_t unscaled = negative ? -1 : 0;
#pragma clang loop unroll(disable)
  for (const uint8_t byte : bigEndian) unscaled = unscaled << 8 | byte;
  appendDecimal(out, unscaled, scale);
}

[[gnu::noinline]] void appendDecimal(Appender& out, int64_t unscaled, int32_t scale) {
  std::array<char, kDigitsRoom> digits;
  appendScaled(out, {digits.data(), writeDigits(digits.data(), magnitudeOf(unscaled))}, unscaled < 0, scale);
}

void appendUuid(Appender& out, Bytes bytes) {
  for (const size_t size : {4, 2, 2, 2}) {
    appendHex(out, bytes.first(size));
    out += '-';
    bytes = bytes.subspan(size);
  }
  appendHex(out, bytes);
}

float halfToFloat(uint16_t half) {
  const int exponent = half >> 10 & 31;
  const int fraction = half & 1023;
  float value = std::ldexp(static_cast<float>(exponent == 0 ? fraction * 2 : fraction + 1024), exponent - 25);
  if (exponent == 31) value = fraction == 0 ? INFINITY : NAN;
  return half >= 0x8000 ? -value : value;
}

float shortestHalf(uint16_t half) {
  const float value = halfToFloat(half);
  if (!std::isfinite(value) || value == 0) return value;
  const float below = std::abs(value - halfToFloat(half - 1));
  const float above = std::min(std::abs(value - halfToFloat(half + 1)), below * 2);
  // Rounds to ever finer places. A double holds each of these products exactly.
  constexpr double kFirstPlace = 100'000;
  double factor = 1;
#pragma clang loop unroll(disable)
  for (int place = 0; place < 13; ++place) {
    factor *= 10;
    const double rounded = std::nearbyint(value * factor / kFirstPlace);
    // Only a leading digit may be rounded, never the zero before it.
    if (std::abs(value * factor) < kFirstPlace) continue;
    const auto candidate = static_cast<float>(rounded * kFirstPlace / factor);
    const float error = std::abs(candidate) - std::abs(value);
    if (error > -below / 2 && error < above / 2 && std::abs(candidate) < 65520) return candidate;
  }
  return value;
}

}  // namespace underlay
