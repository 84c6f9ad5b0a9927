#include "filter/literal.hpp"

#include <charconv>
#include <cmath>
#include <limits>

#include "bytes/utf8.hpp"
#include "text/format.hpp"
#include "text/hex_digits.hpp"
#include "values/scalar_text.hpp"
#include "values/value_text.hpp"

namespace underlay {
namespace {

/// More than any decimal type has; it bounds the arithmetic below.
constexpr int64_t kMaxDigits = 2000;

/// `digits` times ten to the power of `exponent`.
struct Number {
  bool negative = false;
  std::string digits;
  int64_t exponent = 0;
};

std::string compacted(const Token& token) {
  std::string word = lowercase(token.text);
  std::erase(word, '_');
  word.erase(word.find_last_not_of(' ') + 1);
  word.erase(0, word.find_first_not_of(' '));
  return word;
}

bool takeSign(std::string_view& rest) {
  const bool negative = rest.starts_with('-');
  if (negative || rest.starts_with('+')) rest.remove_prefix(1);
  return negative;
}

std::optional<Number> parseNumber(std::string_view rest) {
  Number number{takeSign(rest), "", 0};
  if (uint64_t value = 0; rest.starts_with("0x")) {
    const auto [end, error] = std::from_chars(rest.data() + 2, rest.data() + rest.size(), value, 16);
    if (error != std::errc() || end != rest.data() + rest.size()) return std::nullopt;
    return Number{number.negative, std::to_string(value), 0};
  }
  bool afterPoint = false;
  for (; !rest.empty() && rest[0] != 'e'; rest.remove_prefix(1)) {
    if (rest[0] == '.' && !std::exchange(afterPoint, true)) continue;
    if (rest[0] < '0' || rest[0] > '9') return std::nullopt;
    number.digits += rest[0];
    if (afterPoint) --number.exponent;
  }
  if (number.digits.empty()) return std::nullopt;
  if (rest.empty()) return number;
  rest.remove_prefix(1);
  const bool downward = takeSign(rest);
  uint32_t power = 0;
  const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), power);
  if (error != std::errc() || end != rest.data() + rest.size()) return std::nullopt;
  number.exponent += downward ? -int64_t{power} : int64_t{power};
  return number;
}

/// Little-endian two's complement, with at least one byte that is only sign.
std::vector<uint8_t> twosComplement(std::string_view digits, bool negative) {
  std::vector<uint8_t> bytes(digits.size() / 2 + 2);
  for (const char digit : digits) {
    auto carry = static_cast<uint32_t>(digit - '0');
    for (uint8_t& byte : bytes) {
      carry += byte * 10U;
      byte = static_cast<uint8_t>(carry);
      carry >>= 8;
    }
  }
  uint32_t carry = 1;
  for (uint8_t& byte : std::span(bytes).first(negative ? bytes.size() : 0)) {
    carry += byte ^ 0xffU;
    byte = static_cast<uint8_t>(carry);
    carry >>= 8;
  }
  return bytes;
}

/// Cuts or extends to `width` bytes. What does not fit lies just beyond the last value that does.
void fitTo(size_t width, bool isSigned, Literal& literal) {
  std::vector<uint8_t>& bytes = literal.value;
  const uint8_t sign = bytes.back();
  bytes.resize(std::max(bytes.size(), width), sign);
  const bool fits = std::ranges::all_of(std::span(bytes).subspan(width), [&](uint8_t byte) { return byte == sign; }) &&
                    (isSigned ? ((bytes[width - 1] ^ sign) & 0x80) == 0 : sign == 0);
  bytes.resize(width);
  if (fits) return;
  std::ranges::fill(bytes, static_cast<uint8_t>(~sign));
  if (isSigned) bytes.back() ^= 0x80;
  literal.side = sign == 0 ? 1 : -1;
}

Literal readExact(const SchemaNode& column, Order order, const Token& token) {
  std::optional<Number> number = parseNumber(compacted(token));
  if (!number) refuseLiteral(column, token, "a number, such as 431 or -12.50");
  std::string& digits = number->digits;
  const int64_t shift = number->exponent + (column.meaning() == Logical::Decimal ? column.logical.scale : 0);
  const int64_t whole = std::max<int64_t>(0, std::ssize(digits) + shift);
  if (whole > kMaxDigits) token.refuse(format("{} has more than {} digits", token.shown(), kMaxDigits));
  Literal literal;
  if (digits.find_first_not_of('0', static_cast<size_t>(whole)) != std::string::npos) {
    literal.side = number->negative ? -1 : 1;
  }
  digits.resize(static_cast<size_t>(whole), '0');
  literal.value = twosComplement(digits, number->negative);
  // Decimals compare at any two widths, so an absurd one is not worth its memory.
  const uint32_t width = column.valueWidth();
  if (width != 0 && width <= kMaxDigits) fitTo(width, order != Order::UInt32 && order != Order::UInt64, literal);
  if (order == Order::Decimal) std::ranges::reverse(literal.value);
  return literal;
}

uint16_t nearestHalf(double value) {
  constexpr uint16_t kInfinity = 0x7c00;
  constexpr double kOverflow = 65520;
  const double size = std::fabs(value);
  uint16_t half = 0;
  for (uint16_t step = 0x4000; step > 0; step /= 2) {
    if (half + step < kInfinity && halfToFloat(half + step) <= size) half += step;
  }
  const double middle = std::min((double{halfToFloat(half)} + halfToFloat(half + 1)) / 2, kOverflow);
  if (size > middle || (size == middle && half % 2 == 1)) ++half;
  return half | (std::signbit(value) ? 0x8000 : 0);
}

template <class T>
std::vector<uint8_t> plain(T value) {
  std::vector<uint8_t> bytes(sizeof value);
  std::memcpy(bytes.data(), &value, sizeof value);
  return bytes;
}

Literal readFloating(const SchemaNode& column, Order order, const Token& token) {
  const std::string word = compacted(token);
  std::string_view name = word;
  takeSign(name);
  const bool isFinite = parseNumber(word).has_value();
  if (!isFinite && name != "nan" && name != "inf" && name != "infinity") {
    refuseLiteral(column, token, "a number, such as 0.5, 1e-3 or 'Infinity'");
  }
  const double value = std::strtod(word.c_str(), nullptr);
  Literal literal{plain(value), 0, std::isnan(value)};
  if (order == Order::Float) literal.value = plain(std::strtof(word.c_str(), nullptr));
  if (order == Order::Float16) literal.value = plain(nearestHalf(value));
  if (isFinite && std::isinf(floatingValue(order, literal.value))) literal.side = value > 0 ? -1 : 1;
  return literal;
}

std::optional<std::vector<uint8_t>> parseHex(std::string digits) {
  std::erase_if(digits, [](char letter) { return std::string_view(" -{}").contains(letter); });
  return bytesOfHex(digits);
}

Literal readBytes(const SchemaNode& column, const Token& token) {
  const Logical meaning = column.meaning();
  const bool isUuid = meaning == Logical::Uuid;
  // Bytes are shown as 0xff00, and may be typed back so.
  const bool isPrefixed = token.kind == Token::Kind::Bare && !isText(column) && lowercase(token.text).starts_with("0x");
  if (token.kind != Token::Kind::Hex && !isPrefixed && !isUuid) {
    // Their text is not what is stored, so it would match nothing.
    if (meaning == Logical::Interval || meaning == Logical::Geometry || meaning == Logical::Geography)
      refuseLiteral(column, token, "the stored bytes, such as x'0101'");
    return {{token.text.begin(), token.text.end()}};
  }
  const std::optional<std::vector<uint8_t>> bytes = parseHex(token.text.substr(isPrefixed ? 2 : 0));
  if (isUuid && (!bytes || bytes->size() != column.valueWidth())) refuseLiteral(column, token, "32 hex digits");
  if (!bytes) token.refuse("bytes are written as pairs of hex digits, such as x'ff00'");
  return {*bytes};
}

Literal readBoolean(const SchemaNode& column, const Token& token) {
  const std::string word = compacted(token);
  const bool isTrue = word == "true" || word == "1";
  if (!isTrue && word != "false" && word != "0") refuseLiteral(column, token, "TRUE or FALSE");
  return {{static_cast<uint8_t>(isTrue)}};
}

}  // namespace

void refuseLiteral(const SchemaNode& column, const Token& token, std::string_view expected) {
  const bool mayBeColumn = token.kind == Token::Kind::Bare && static_cast<uint8_t>(token.text[0]) >= 'A' &&
                           !token.is("true") && !token.is("false");
  token.refuse(format("the column {} is {}, so {} should be {}{}", shortened(column.dottedName(), 100),
                      typeName(column), token.shown(), expected,
                      mayBeColumn ? "; two columns cannot be compared" : ""));
}

Literal readLiteral(const SchemaNode& column, Order order, const Token& token) {
  if (order == Order::Lexical) return readBytes(column, token);
  if (token.kind == Token::Kind::Hex) refuseLiteral(column, token, "a value of that type, not bytes");
  const Logical meaning = column.meaning();
  if (order == Order::Int96 || meaning == Logical::Date || meaning == Logical::Time || meaning == Logical::Timestamp) {
    return readTemporalLiteral(column, token);
  }
  if (order == Order::Boolean) return readBoolean(column, token);
  return isFloating(order) ? readFloating(column, order, token) : readExact(column, order, token);
}

}  // namespace underlay
