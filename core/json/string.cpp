// Compiled for speed: it runs for every value.
#include "json/string.hpp"

#include "bytes/utf8.hpp"
#include "json/number.hpp"

namespace underlay {
namespace {

void appendEscaped(Appender& out, std::string_view valid) {
  size_t plainFrom = 0;
  for (size_t at = 0; at < valid.size(); ++at) {
    const auto byte = static_cast<uint8_t>(valid[at]);
    if (byte >= 0x20 && byte < 0x7f && byte != '"' && byte != '\\') continue;
    // U+0080 to U+009F are legal in JSON, but a terminal obeys them.
    const bool isC1 = byte == 0xc2 && static_cast<uint8_t>(valid[at + 1]) < 0xa0;
    if (byte > 0x7f && !isC1) continue;
    out += valid.substr(plainFrom, at - plainFrom);
    const uint8_t code = isC1 ? static_cast<uint8_t>(valid[++at]) : byte;
    out += '\\';
    if (code == '"' || code == '\\' || code == '\n') {
      out += code == '\n' ? 'n' : static_cast<char>(code);
    } else {
      out += "u00";
      appendHex(out, {&code, 1});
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
