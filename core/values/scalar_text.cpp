#include "values/scalar_text.hpp"

#include <cmath>
#include <cstdlib>
#include <vector>

#include "bytes/fault.hpp"
#include "text/format.hpp"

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

uint64_t magnitudeOf(int64_t value) {
  return value < 0 ? 0 - static_cast<uint64_t>(value) : static_cast<uint64_t>(value);
}

std::string withPoint(std::string digits, bool negative, int32_t scale) {
  const auto places = static_cast<size_t>(magnitudeOf(scale));
  checkLimit("digits of scale", places, kDecimalBytes * 3);
  if (scale < 0 && digits != "0") digits.append(places, '0');
  if (scale > 0) {
    if (digits.size() <= places) digits.insert(0, places + 1 - digits.size(), '0');
    digits.insert(digits.size() - places, ".");
  }
  return negative ? "-" + digits : digits;
}

template <class Float>
void appendFloat(std::string& out, Float value) {
  if (std::isnan(value)) {
    out += "\"NaN\"";
  } else if (std::isinf(value)) {
    out += value > 0 ? "\"Infinity\"" : "\"-Infinity\"";
  } else {
    const std::string number = format("{}", value);
    out += number;
    // Without a point, JSON parsers read an integer, which has no negative zero.
    if (number.find_first_of(".e") == std::string_view::npos) out += ".0";
  }
}

}  // namespace

// Years are counted from March in 400-year cycles, which puts the leap day last. std::chrono stops at year 32767.
std::string dateText(int64_t days) {
  const auto [cycle, dayOfCycle] = floorDivide(days + 719'468, 146'097);
  const int64_t century = std::min<int64_t>(dayOfCycle / 36'524, 3);
  const int64_t dayOfCentury = dayOfCycle - century * 36'524;
  const int64_t yearOfFour = std::min<int64_t>(dayOfCentury % 1461 / 365, 3);
  const int64_t dayOfYear = dayOfCentury % 1461 - yearOfFour * 365;
  const int64_t sinceMarch = (5 * dayOfYear + 2) / 153;
  const int64_t year = cycle * 400 + century * 100 + dayOfCentury / 1461 * 4 + yearOfFour + (sinceMarch >= 10 ? 1 : 0);
  const std::string_view sign = year < 0 ? "-" : year > 9999 ? "+" : "";
  return format("{}{:04}-{:02}-{:02}", sign, magnitudeOf(year), (sinceMarch + 2) % 12 + 1,
                dayOfYear - (153 * sinceMarch + 2) / 5 + 1);
}

std::string timeText(int64_t ticks, TimeUnit unit) {
  const auto perSecond = static_cast<uint64_t>(ticksInSecond(unit));
  const uint64_t seconds = magnitudeOf(ticks) / perSecond;
  return format("{}{:02}:{:02}:{:02}.{:0{}}", ticks < 0 ? "-" : "", seconds / 3600, seconds / 60 % 60, seconds % 60,
                magnitudeOf(ticks) % perSecond, fractionDigits(unit));
}

std::string timestampText(int64_t ticks, TimeUnit unit, bool utc) {
  const auto [days, ticksOfDay] = floorDivide(ticks, kSecondsInDay * ticksInSecond(unit));
  return dateText(days) + "T" + timeText(ticksOfDay, unit) + (utc ? "Z" : "");
}

std::string wideTimestampText(__int128_t ticks, TimeUnit unit, bool utc) {
  constexpr int64_t kMaxDays = 365'242'500'000'000'000;
  const int64_t ticksInDay = kSecondsInDay * ticksInSecond(unit);
  const __int128_t days = (ticks < 0 ? ticks - (ticksInDay - 1) : ticks) / ticksInDay;
  if (days > kMaxDays || days < -kMaxDays)
    throwUnsupported("over-limit", "a timestamp is past Underlay's limit of 10^15 years from 1970");
  return dateText(static_cast<int64_t>(days)) + "T" + timeText(static_cast<int64_t>(ticks - days * ticksInDay), unit) +
         (utc ? "Z" : "");
}

std::string int96Text(Bytes value) {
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
  return dateText(days) + "T" + timeText(nanosOfDay, TimeUnit::Nanos);
}

std::string decimalText(Bytes bigEndian, int32_t scale) {
  checkLimit("bytes in one decimal", bigEndian.size(), kDecimalBytes);
  constexpr uint32_t kLimb = 1'000'000'000;
  const bool negative = !bigEndian.empty() && bigEndian[0] >= 0x80;
  std::vector<uint32_t> limbs{0};
  const auto multiplyAdd = [&](uint32_t factor, uint64_t carry) {
    for (uint32_t& limb : limbs) {
      carry += uint64_t{limb} * factor;
      limb = static_cast<uint32_t>(carry % kLimb);
      carry /= kLimb;
    }
    if (carry > 0) limbs.push_back(static_cast<uint32_t>(carry));
  };
  for (const uint8_t byte : bigEndian) multiplyAdd(256, negative ? 255 - byte : byte);
  if (negative) multiplyAdd(1, 1);
  std::string digits = std::to_string(limbs.back());
  for (size_t i = limbs.size() - 1; i-- > 0;) digits += format("{:09}", limbs[i]);
  return withPoint(std::move(digits), negative, scale);
}

std::string decimalText(int64_t unscaled, int32_t scale) {
  return withPoint(std::to_string(magnitudeOf(unscaled)), unscaled < 0, scale);
}

std::string uuidText(Bytes bytes) {
  std::string digits = hex(bytes);
  for (const size_t at : {20, 16, 12, 8}) digits.insert(at, "-");
  return digits;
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
  for (int digits = 0; digits < 5; ++digits) {
    const float candidate = std::strtof(format("{:.{}e}", value, digits).c_str(), nullptr);
    const float error = std::abs(candidate) - std::abs(value);
    if (error > -below / 2 && error < above / 2 && std::abs(candidate) < 65520) return candidate;
  }
  return value;
}

void appendJsonFloat(std::string& out, float value) { appendFloat(out, value); }
void appendJsonFloat(std::string& out, double value) { appendFloat(out, value); }

}  // namespace underlay
