// Compiled for speed: it runs for every value.
#include "json/number.hpp"

#include <array>
#include <cmath>

#include "text/shortest_decimal.hpp"

namespace underlay {
namespace {

constexpr uint32_t kEightDigits = 100'000'000;

/// A digit a byte, the first in the lowest. Each step halves all the groups of digits at once.
uint64_t spreadDigits(uint32_t value) {
  const uint64_t fours = value / 10'000 | uint64_t{value % 10'000} << 32;
  const uint64_t hundreds = fours * 10'486 >> 20 & 0x7f'0000007f;
  const uint64_t twos = hundreds | (fours - hundreds * 100) << 16;
  const uint64_t tens = twos * 103 >> 10 & 0x000f'000f'000f'000f;
  return tens | (twos - tens * 10) << 8;
}

void appendZeros(Appender& out, size_t count) {
#pragma clang loop unroll(disable)
  for (; count > 0; --count) out += '0';
}

/// It takes an exponent below 1e-4, and from 1e16 on (1e7 in single precision).
[[gnu::noinline]] void appendReal(Appender& out, double value, bool isSingle) {
  if (!std::isfinite(value)) {
    out += std::isnan(value) ? "\"NaN\"" : value > 0 ? "\"Infinity\"" : "\"-Infinity\"";
    return;
  }
  if (std::signbit(value)) out += '-';
  const ShortestDecimal decimal = isSingle ? shortestDecimal(static_cast<float>(value)) : shortestDecimal(value);
  std::array<char, kDigitsRoom> buffer;
  const std::string_view digits(buffer.data(), writeDigits(buffer.data(), decimal.digits));
  const int afterFirst = static_cast<int>(digits.size()) - 1;
  const int exponent = decimal.exponent + afterFirst;
  if (exponent >= -4 && exponent < (isSingle ? 7 : 16)) {
    appendWithPoint(out, digits, -decimal.exponent);
    // Without a point, JSON parsers read an integer, which has no negative zero.
    if (decimal.exponent >= 0) out += ".0";
  } else {
    appendWithPoint(out, digits, afterFirst);
    out += exponent < 0 ? "e-" : "e+";
    appendDigits(out, magnitudeOf(exponent), 2);
  }
}

}  // namespace

[[gnu::noinline]] char* writeDigits(char* at, uint64_t value, int width) {
  if (value >= kEightDigits || width > 8) {
    at = writeDigits(at, value / kEightDigits, std::max(width - 8, 1));
    value %= kEightDigits;
    width = 8;
  }
  const uint64_t digits = spreadDigits(static_cast<uint32_t>(value));
  const int unused = std::min(std::countr_zero(digits) / 8, 8 - width);
  store(at, (digits | 0x3030'3030'3030'3030) >> 8 * unused);
  return at + 8 - unused;
}

[[gnu::noinline]] void appendWithPoint(Appender& out, std::string_view digits, int32_t places) {
  const auto count = static_cast<size_t>(magnitudeOf(places));
  if (places <= 0) {
    out += digits;
    if (digits[0] != '0') appendZeros(out, count);
    return;
  }
  const size_t whole = digits.size() - std::min(count, digits.size());
  out += whole > 0 ? digits.substr(0, whole) : "0";
  out += '.';
  appendZeros(out, count + whole - digits.size());
  out += digits.substr(whole);
}

[[gnu::noinline]] void appendHex(Appender& out, Bytes bytes) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  char* at = out.room(bytes.size() * 2);
#pragma clang loop unroll(disable)
  for (const uint8_t byte : bytes) {
    *at++ = kDigits[byte >> 4];
    *at++ = kDigits[byte & 15];
  }
  out.commit(at);
}

void appendJsonFloat(Appender& out, float value) { appendReal(out, value, true); }
void appendJsonFloat(Appender& out, double value) { appendReal(out, value, false); }

void appendJsonFloat(std::string& out, double value) {
  Appender appender(out);
  appendJsonFloat(appender, value);
}

}  // namespace underlay
