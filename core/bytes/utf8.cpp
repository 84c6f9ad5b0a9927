// Compiled for speed: it runs for every byte of text.
#include "bytes/utf8.hpp"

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
