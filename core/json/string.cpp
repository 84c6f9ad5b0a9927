// Compiled for speed: it runs for every value.
#include "json/string.hpp"

#include <array>

#include "bytes/utf8.hpp"
#include "json/number.hpp"

namespace underlay {
namespace {

/// The character that begins `text`, if JSON allows it but a terminal would obey it: a C1 control, a line or paragraph
/// separator, or one of Unicode's direction controls. Otherwise 0.
uint16_t terminalControlAt(Bytes text) {
  if (text[0] == 0xc2) return text[1] < 0xa0 ? text[1] : 0;
  if (text[0] == 0xd8) return text[1] == 0x9c ? 0x061c : 0;
  if (text[0] != 0xe2) return 0;
  const auto code = static_cast<uint16_t>(0x2000 | (text[1] & 0x3f) << 6 | (text[2] & 0x3f));
  const bool isControl =
      code == 0x200e || code == 0x200f || (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
  return isControl ? code : 0;
}

void appendEscaped(Appender& out, std::string_view valid) {
  size_t plainFrom = 0;
  for (size_t at = 0; at < valid.size(); ++at) {
    const auto byte = static_cast<uint8_t>(valid[at]);
    if (byte >= 0x20 && byte < 0x7f && byte != '"' && byte != '\\') continue;
    const uint16_t code = byte > 0x7f ? terminalControlAt(asBytes(valid).subspan(at)) : byte;
    if (byte > 0x7f && code == 0) continue;
    out += valid.substr(plainFrom, at - plainFrom);
    if (byte > 0x7f) at += byte == 0xe2 ? 2 : 1;
    out += '\\';
    if (code == '"' || code == '\\' || code == '\n') {
      out += code == '\n' ? 'n' : static_cast<char>(code);
    } else {
      const std::array digits{static_cast<uint8_t>(code >> 8), static_cast<uint8_t>(code)};
      out += 'u';
      appendHex(out, digits);
    }
    plainFrom = at + 1;
  }
  out += valid.substr(plainFrom);
}

[[gnu::noinline]] void appendUnusualString(Appender& out, Bytes bytes) {
  std::string repaired;
  if (validUtf8Prefix(bytes) < bytes.size()) bytes = asBytes(repaired = utf8(bytes));
  out += '"';
  appendEscaped(out, asText(bytes));
  out += '"';
}

}  // namespace

[[gnu::noinline]] void appendJsonString(Appender& out, Bytes bytes) {
  char* at = out.room(bytes.size() + 2);
  Wide<int8_t> unusual{};
  // As signed bytes, those outside ASCII are below the space too.
  copyInPieces(at + 1, bytes, [&](Wide<int8_t> piece) {
    unusual |= (piece < ' ') | (piece == '"') | (piece == '\\') | (piece == 0x7f);
  });
  const auto halves = std::bit_cast<Wide<uint64_t>>(unusual);
  if ((halves[0] | halves[1]) != 0) return appendUnusualString(out, bytes);
  at[0] = at[bytes.size() + 1] = '"';
  out.commit(at + bytes.size() + 2);
}

void appendJsonString(std::string& out, Bytes bytes) {
  Appender appender(out);
  appendJsonString(appender, bytes);
}

}  // namespace underlay
