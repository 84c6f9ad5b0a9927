#include "bytes/text.hpp"

namespace underlay {
namespace {

struct Sequence {
  size_t size;
  bool valid;
};

/// Unicode's table 3-7. An ill-formed sequence is its longest valid start, as browsers and Python count it.
Sequence sequenceAt(Bytes bytes) {
  const uint8_t lead = bytes[0];
  if (lead < 0x80) return {1, true};
  if (lead < 0xc2 || lead > 0xf4) return {1, false};
  const size_t size = size_t{2} + (lead >= 0xe0 ? 1 : 0) + (lead >= 0xf0 ? 1 : 0);
  uint8_t low = 0x80;
  uint8_t high = 0xbf;
  if (lead == 0xe0) low = 0xa0;
  if (lead == 0xf0) low = 0x90;
  if (lead == 0xed) high = 0x9f;
  if (lead == 0xf4) high = 0x8f;
  for (size_t i = 1; i < size; ++i, low = 0x80, high = 0xbf) {
    if (i == bytes.size() || bytes[i] < low || bytes[i] > high) return {i, false};
  }
  return {size, true};
}

}  // namespace

std::string grouped(uint64_t number) {
  std::string digits = std::to_string(number);
  for (size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, ",");
  return digits;
}

std::string counted(uint64_t number, std::string_view noun, std::string_view plural) {
  if (number == 1) return text("1 {}", noun);
  return plural.empty() ? text("{} {}s", grouped(number), noun) : text("{} {}", grouped(number), plural);
}

std::string byteSize(uint64_t bytes) {
  if (bytes < 1000) return text("{} B", bytes);
  constexpr std::array kUnits{"KB", "MB", "GB", "TB", "PB", "EB"};
  double size = static_cast<double>(bytes) / 1000;
  size_t unit = 0;
  for (; size >= 999.5; ++unit) size /= 1000;
  return text("{:.{}f} {}", size, size >= 99.95 ? 0 : 1, kUnits[unit]);
}

std::string hex(Bytes bytes) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string out;
  out.reserve(bytes.size() * 2);
  for (const uint8_t byte : bytes) {
    out += kDigits[byte >> 4];
    out += kDigits[byte & 15];
  }
  return out;
}

std::string spacedHex(Bytes bytes) {
  std::string out;
  for (size_t i = 0; i < bytes.size(); ++i) out += (i > 0 ? " " : "") + hex(bytes.subspan(i, 1));
  return out;
}

std::string lowercase(std::string_view ascii) {
  std::string out(ascii);
  for (char& letter : out) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return out;
}

size_t validUtf8Prefix(Bytes bytes) {
  size_t at = 0;
  while (at < bytes.size()) {
    if (bytes.size() - at >= 8 && (load<uint64_t>(&bytes[at]) & 0x8080808080808080ULL) == 0) {
      at += 8;
      continue;
    }
    const Sequence next = sequenceAt(bytes.subspan(at));
    if (!next.valid) break;
    at += next.size;
  }
  return at;
}

std::string utf8(Bytes bytes) {
  std::string out;
  while (true) {
    const size_t valid = validUtf8Prefix(bytes);
    out += asText(bytes.first(valid));
    if (valid == bytes.size()) return out;
    out += "\uFFFD";
    bytes = bytes.subspan(valid + sequenceAt(bytes.subspan(valid)).size);
  }
}

std::string shortened(std::string value, size_t bytes) {
  if (value.size() <= bytes) return value;
  value.resize(validUtf8Prefix(asBytes(value).first(bytes)));
  return value + "…";
}

}  // namespace underlay
