#include "values/scalar_text.hpp"

#include <catch2/catch_test_macros.hpp>
#include <chrono>

#include "json/string.hpp"
#include "support/random.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

using testing::fromHex;

TEST_CASE("dates agree with the standard library's calendar") {
  for (int days = -719'528; days < 2'932'897; days += 37) {
    const std::chrono::year_month_day date{std::chrono::sys_days{std::chrono::days{days}}};
    const std::string expected =
        format("{:04}-{:02}-{:02}", int{date.year()}, unsigned{date.month()}, unsigned{date.day()});
    if (dateText(days) != expected) FAIL(dateText(days) << " is not " << expected);
  }
  // From numpy's datetime64.
  CHECK(dateText(INT32_MAX) == "+5881580-07-11");
  CHECK(timestampText(INT64_MIN + 1, TimeUnit::Nanos, true) == "1677-09-21T00:12:43.145224193Z");
  CHECK(timestampText(-1, TimeUnit::Millis, false) == "1969-12-31T23:59:59.999");
}

TEST_CASE("an INT96 that overflowed in Spark reads as the date that Spark was given") {
  constexpr uint64_t kMicrosInDay = 86'400'000'000;
  const auto wrapped = static_cast<int64_t>(9'089'380'393'200'000'000ULL + 2'440'588 * kMicrosInDay);
  const int64_t nanos = wrapped % static_cast<int64_t>(kMicrosInDay) * 1000;
  const auto day = static_cast<int32_t>(wrapped / static_cast<int64_t>(kMicrosInDay));
  std::array<uint8_t, 12> stored{};
  std::memcpy(stored.data(), &nanos, 8);
  std::memcpy(&stored[8], &day, 4);
  CHECK(int96Text(stored) == "+290000-12-30T23:00:00.000000000");
}

TEST_CASE("decimals keep every digit") {
  CHECK(decimalText(-1250, 2) == "-12.50");
  CHECK(decimalText(5, 3) == "0.005");
  CHECK(decimalText(INT64_MIN, 0) == "-9223372036854775808");
  CHECK(decimalText(fromHex("ff"), 2) == "-0.01");
  CHECK(decimalText(fromHex("80 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00"), 1) ==
        "-17014118346046923173168730371588410572.8");
}

TEST_CASE("half floats print as numpy prints them") {
  for (const auto& [half, expected] : std::vector<std::pair<uint16_t, std::string>>{{0x2e66, "0.1"},
                                                                                    {0x3555, "0.3333"},
                                                                                    {0x7bff, "65500.0"},
                                                                                    {0x0001, "6e-08"},
                                                                                    {0x8000, "-0.0"},
                                                                                    {0xfc00, "\"-Infinity\""}}) {
    std::string json;
    appendJsonFloat(json, shortestHalf(half));
    CHECK(json == expected);
  }
}

TEST_CASE("a JSON string holds nothing that a terminal would obey") {
  std::string json;
  appendJsonString(json, fromHex("1b 5b 22 5c c2 9b 7f ff c3 a9"));
  CHECK(json == "\"\\u001b[\\\"\\\\\\u009b\\u007f\uFFFD\u00e9\"");
}

}  // namespace
}  // namespace underlay
