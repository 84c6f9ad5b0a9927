#include "analysis/recover/key_values.hpp"

#include "text/format.hpp"

namespace underlay::recover {
namespace {

constexpr std::string_view kBase64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// Puts spaces in place of the object in `"index_columns": [{"kind": "range", ..., "step": 1}]`. No length changes, so
/// this also works on JSON that lies inside a FlatBuffer.
bool blankRangeIndex(std::string& bytes) {
  constexpr std::string_view kKey = "\"index_columns\"";
  const size_t key = bytes.find(kKey);
  if (key == std::string::npos) return false;
  const size_t start = bytes.find_first_not_of(":[ \n", key + kKey.size());
  if (start == std::string::npos || bytes[start] != '{') return false;
  const size_t end = bytes.find('}', bytes.find("\"step\":", start));
  if (end == std::string::npos) return false;
  std::fill_n(&bytes[start], end + 1 - start, ' ');
  return true;
}

/// Regroups digits of `from` bits into digits of `to` bits. With `pad`, zeros complete the last.
std::string regroupBits(std::string_view digits, int from, int to, bool pad) {
  std::string out;
  uint32_t bits = 0;
  int count = 0;
  for (const char digit : digits) {
    bits = bits << from | static_cast<uint8_t>(digit);
    for (count += from; count >= to; count -= to) out += static_cast<char>(bits >> (count - to) & ((1U << to) - 1));
  }
  if (pad && count > 0) out += static_cast<char>(bits << (to - count) & ((1U << to) - 1));
  return out;
}

}  // namespace

bool describesSchema(const KeyValue& entry) {
  const std::string key = lowercase(entry.key);
  return key.contains("schema") || key == "pandas" || key.starts_with("org.apache.spark.");
}

std::string withoutRangeIndex(const KeyValue& entry) {
  std::string value(entry.value.value_or(""));
  if (entry.key == "pandas") blankRangeIndex(value);
  if (entry.key != "ARROW:schema") return value;
  // Arrow keeps a second copy of the pandas entry in its own schema, in base64, and reads that one.
  std::string digits = value.substr(0, value.find_first_not_of(kBase64Digits));
  for (char& digit : digits) digit = static_cast<char>(kBase64Digits.find(digit));
  std::string schema = regroupBits(digits, 6, 8, false);
  if (!blankRangeIndex(schema)) return value;
  digits = regroupBits(schema, 8, 6, true);
  for (size_t at = 0; at < digits.size(); ++at) value[at] = kBase64Digits[static_cast<uint8_t>(digits[at])];
  return value;
}

}  // namespace underlay::recover
