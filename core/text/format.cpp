// Compiled for speed: it runs for every value that is written as text.
#include "text/format.hpp"

namespace underlay {

std::string grouped(uint64_t number) {
  std::string digits = std::to_string(number);
  for (size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, ",");
  return digits;
}

std::string plural(uint64_t number, std::string_view noun, std::string_view irregular) {
  if (number == 1) return format("1 {}", noun);
  return irregular.empty() ? format("{} {}s", grouped(number), noun) : format("{} {}", grouped(number), irregular);
}

std::string byteSize(uint64_t bytes) {
  if (bytes < 1000) return format("{} B", bytes);
  constexpr std::array kUnits{"KB", "MB", "GB", "TB", "PB", "EB"};
  double size = static_cast<double>(bytes) / 1000;
  size_t unit = 0;
  for (; size >= 999.5; ++unit) size /= 1000;
  return format("{:.{}f} {}", size, size >= 99.95 ? 0 : size >= 9.995 ? 1 : 2, kUnits[unit]);
}

std::string hex(std::span<const uint8_t> bytes) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string out;
  out.reserve(bytes.size() * 2);
  for (const uint8_t byte : bytes) {
    out += kDigits[byte >> 4];
    out += kDigits[byte & 15];
  }
  return out;
}

std::string spacedHex(std::span<const uint8_t> bytes) {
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

}  // namespace underlay
