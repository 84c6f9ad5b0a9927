#include "json/number.hpp"

#include <catch2/catch_test_macros.hpp>
#include <cinttypes>

#include "support/appended.hpp"
#include "support/random.hpp"

namespace underlay {
namespace {

using testing::appended;

template <class Float>
void requireShortest(Float value, Float firstWithExponent) {
  if (!std::isfinite(value)) return;
  std::array<char, 64> buffer{};
  char* end = std::to_chars(buffer.begin(), buffer.end(), value, std::chars_format::scientific).ptr;
  std::string expected(buffer.data(), end);
  if (value == 0 || (std::abs(value) >= static_cast<Float>(1e-4) && std::abs(value) < firstWithExponent)) {
    expected.assign(buffer.data(), std::to_chars(buffer.begin(), buffer.end(), value, std::chars_format::fixed).ptr);
    if (!expected.contains('.')) expected += ".0";
  }
  const std::string json = appended([&](Appender& out) { appendJsonFloat(out, value); });
  if (json != expected) FAIL(json << " is not " << expected);
}

TEST_CASE("integers agree with the C library") {
  testing::Random random(1);
  std::vector<uint64_t> values{0, UINT64_MAX, uint64_t{1} << 63};
  for (uint64_t power = 1, exponent = 0; exponent < 19; ++exponent) {
    power *= 10;
    values.insert(values.end(), {power, power - 1});
  }
  for (uint64_t half = 0; half < 10'000; ++half) values.push_back(half * 10'001);
  for (int round = 0; round < 20'000; ++round) values.push_back(random.bits(1 + random.below(64)));
  for (const uint64_t value : values) {
    const int width = 1 + static_cast<int>(random.below(20));
    std::array<char, 64> expected{};
    std::snprintf(expected.data(), expected.size(), "%0*" PRIu64 " %" PRId64, width, value,
                  static_cast<int64_t>(value));
    const std::string text = appended([&](Appender& out) {
      appendDigits(out, value, width);
      out += ' ';
      appendInteger(out, static_cast<int64_t>(value));
    });
    if (text != expected.data()) FAIL(text << " is not " << expected.data());
  }
}

TEST_CASE("floating-point numbers have the digits that std::to_chars gives") {
  testing::Random random(2);
  for (int round = 0; round < 20'000; ++round) {
    requireShortest(std::bit_cast<double>(random.bits(64)), 1e16);
    requireShortest(std::bit_cast<float>(static_cast<uint32_t>(random.bits(32))), 1e7F);
    const double usual = static_cast<double>(random.bits(random.below(54))) * std::pow(10.0, random.below(24) - 16.0);
    requireShortest(round % 2 == 0 ? usual : -usual, 1e16);
    requireShortest(static_cast<float>(usual), 1e7F);
  }
  for (const double edge : {0.0, -0.0, 5e-324, 1e-4, 9.9e-5, 1e7, 9'999'999.0, 1e16, 9'999'999'999'999'998.0}) {
    requireShortest(edge, 1e16);
    requireShortest(static_cast<float>(edge), 1e7F);
  }
}

}  // namespace
}  // namespace underlay
