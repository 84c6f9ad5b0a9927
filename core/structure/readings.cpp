#include "structure/readings.hpp"

#include "text/format.hpp"

namespace underlay {
namespace {

constexpr size_t kBytesShown = 16;

/// The digits, least significant first, as a sum of multiples of their base's powers.
std::string sumOf(Bytes digits, unsigned bitsInDigit, uint64_t total) {
  std::string sum;
  for (size_t at = 0; at < digits.size() && at * bitsInDigit < 64; ++at) {
    const unsigned digit = digits[at] & ((1U << bitsInDigit) - 1);
    if (digit == 0) continue;
    if (!sum.empty()) sum += " + ";
    sum += at == 0 ? std::to_string(digit) : format("{} × {}", digit, grouped(1ULL << (at * bitsInDigit)));
  }
  return total >> bitsInDigit == 0 ? grouped(total) : format("{} = {}", sum, grouped(total));
}

}  // namespace

Reading plainReading(const CachedBytes& cached, Span span, std::string label, std::string explanation) {
  const Bytes bytes = cached.at(span);
  const std::string shown = bytes.size() > kBytesShown ? spacedHex(bytes.first(kBytesShown)) + " …" : spacedHex(bytes);
  return {span, std::move(label), shown, std::move(explanation)};
}

Reading littleEndianReading(const CachedBytes& cached, Span span, std::string label) {
  const Bytes bytes = cached.at(span);
  return plainReading(cached, span, std::move(label), "little-endian: " + sumOf(bytes, 8, loadUnsigned(bytes)));
}

Reading varintReading(const CachedBytes& cached, Span span, std::string label, bool zigzag) {
  Cursor cursor = cached.cursor(span);
  const uint64_t value = cursor.varint();
  span = cursor.since(span.start);
  const Bytes bytes = cached.at(span);
  std::string explanation = "varint: " + sumOf(bytes, 7, value);
  if (zigzag) {
    explanation += value % 2 == 0 ? format("; zigzag: {} ÷ 2 = {}", grouped(value), grouped(value / 2))
                                  : format("; zigzag: −({} + 1) ÷ 2 = −{}", grouped(value), grouped(value / 2 + 1));
  }
  Reading reading = plainReading(cached, span, std::move(label), explanation);
  for (const uint8_t byte : bytes) {
    reading.fields.push_back({bitText(byte >> 7, 1), byte >= 0x80 ? "more" : "last"});
    reading.fields.push_back({bitText(byte, 7), std::to_string(byte & 0x7f)});
  }
  return reading;
}

std::string bitText(uint64_t value, unsigned width) {
  std::string bits;
  while (width-- > 0) bits += (value >> width & 1) != 0 ? '1' : '0';
  return bits;
}

uint64_t bitsAt(Bytes bytes, uint64_t offset, unsigned width, bool mostSignificantFirst) {
  uint64_t value = 0;
  for (unsigned bit = 0; bit < width && (offset + bit) / 8 < bytes.size(); ++bit) {
    const uint64_t at = offset + bit;
    const uint64_t set = bytes[at / 8] >> (mostSignificantFirst ? 7 - at % 8 : at % 8) & 1;
    value |= set << (mostSignificantFirst ? width - 1 - bit : bit);
  }
  return value;
}

}  // namespace underlay
