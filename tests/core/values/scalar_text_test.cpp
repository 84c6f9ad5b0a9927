#include "values/scalar_text.hpp"

#include <catch2/catch_test_macros.hpp>
#include <chrono>

#include "support/appended.hpp"
#include "support/random.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

using testing::appended;
using testing::fromHex;

template <class Unscaled>
std::string decimalText(const Unscaled& unscaled, int32_t scale) {
  return appended([&](Appender& out) { appendDecimal(out, unscaled, scale); });
}

TEST_CASE("dates agree with the standard library's calendar") {
  for (int days = -719'528; days < 2'932'897; days += 37) {
    const std::chrono::year_month_day date{std::chrono::sys_days{std::chrono::days{days}}};
    const std::string expected =
        format("{:04}-{:02}-{:02}", int{date.year()}, unsigned{date.month()}, unsigned{date.day()});
    if (appended(appendDate, days) != expected) FAIL(appended(appendDate, days) << " is not " << expected);
  }
  // From numpy's datetime64.
  CHECK(appended(appendDate, INT32_MAX) == "+5881580-07-11");
  CHECK(appended(appendTimestamp, INT64_MIN + 1, TimeUnit::Nanos, true) == "1677-09-21T00:12:43.145224193Z");
  CHECK(appended(appendTimestamp, -1, TimeUnit::Millis, false) == "1969-12-31T23:59:59.999");
}

TEST_CASE("times agree with the standard library's clock") {
  testing::Random random(3);
  for (int round = 0; round < 10'000; ++round) {
    const int64_t micros = static_cast<int64_t>(random.bits(1 + random.below(62))) * (round % 4 == 0 ? -1 : 1);
    const std::chrono::hh_mm_ss time{std::chrono::microseconds{micros}};
    const std::string expected =
        format("{}{:02}:{:02}:{:02}.{:06}", time.is_negative() ? "-" : "", time.hours().count(), time.minutes().count(),
               time.seconds().count(), time.subseconds().count());
    const std::string text = appended(appendTime, micros, TimeUnit::Micros);
    if (text != expected) FAIL(text << " is not " << expected);
  }
}

TEST_CASE("an INT96 that overflowed in Spark reads as the date that Spark was given") {
  constexpr uint64_t kMicrosInDay = 86'400'000'000;
  const auto wrapped = static_cast<int64_t>(9'089'380'393'200'000'000ULL + 2'440'588 * kMicrosInDay);
  const int64_t nanos = wrapped % static_cast<int64_t>(kMicrosInDay) * 1000;
  const auto day = static_cast<int32_t>(wrapped / static_cast<int64_t>(kMicrosInDay));
  std::array<uint8_t, 12> stored{};
  std::memcpy(stored.data(), &nanos, 8);
  std::memcpy(&stored[8], &day, 4);
  CHECK(appended(appendInt96, stored) == "+290000-12-30T23:00:00.000000000");
}

TEST_CASE("decimals keep every digit") {
  CHECK(decimalText(-1250, 2) == "-12.50");
  CHECK(decimalText(12, -2) == "1200");
  CHECK(decimalText(0, -2) == "0");
  CHECK(decimalText(5, 3) == "0.005");
  CHECK(decimalText(INT64_MIN, 0) == "-9223372036854775808");
  CHECK(decimalText(fromHex("ff"), 2) == "-0.01");
  CHECK(decimalText(fromHex("80 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00"), 1) ==
        "-17014118346046923173168730371588410572.8");
}

TEST_CASE("a decimal's bytes give the digits of the integer that they hold") {
  testing::Random random(4);
  for (int round = 0; round < 10'000; ++round) {
    const auto bits = static_cast<__int128_t>(__uint128_t{random.bits(64)} << 64 | random.bits(64));
    const uint32_t spare = random.below(128);
    const __int128_t value = (round % 3 == 0 ? bits & ~__int128_t{UINT64_MAX} : bits) >> spare;
    std::vector<uint8_t> bigEndian;
    for (uint32_t left = 16 - random.below(spare / 8 + 1); left-- > 0;)
      bigEndian.push_back(static_cast<uint8_t>(value >> 8 * left));
    if (decimalText(bigEndian, 0) != format("{}", value))
      FAIL(decimalText(bigEndian, 0) << " is not " << format("{}", value));
  }
  // The longest that is allowed: Python prints 2 ** 32767 with these digits.
  std::vector<uint8_t> longest(4096);
  longest[0] = 0x80;
  const std::string text = decimalText(longest, 0);
  CHECK(text.size() == 1 + 9864);
  CHECK(text.starts_with("-707730515522"));
  CHECK(text.ends_with("316856188928"));
}

TEST_CASE("every half float is rounded to as few digits as the C library needs") {
  for (uint16_t half = 1; half < 0x7c00; ++half) {
    const float value = halfToFloat(half);
    const float low = (value + halfToFloat(half - 1)) / 2;
    const float high = half == 0x7bff ? 65520 : (value + halfToFloat(half + 1)) / 2;
    float expected = 0;
    for (int digits = 0; expected <= low || expected >= high; ++digits) {
      std::array<char, 32> text{};
      std::snprintf(text.data(), text.size(), "%.*e", digits, value);
      expected = std::strtof(text.data(), nullptr);
    }
    if (shortestHalf(half) != expected || shortestHalf(half | 0x8000) != -expected) FAIL("the half " << half);
  }
}

TEST_CASE("half floats print as numpy prints them") {
  for (const auto& [half, expected] : std::vector<std::pair<uint16_t, std::string>>{{0x2e66, "0.1"},
                                                                                    {0x3555, "0.3333"},
                                                                                    {0x7bff, "65500.0"},
                                                                                    {0x0001, "6e-08"},
                                                                                    {0x8000, "-0.0"},
                                                                                    {0xfc00, "\"-Infinity\""}}) {
    CHECK(appended([&](Appender& out) { appendJsonFloat(out, shortestHalf(half)); }) == expected);
  }
}

}  // namespace
}  // namespace underlay
