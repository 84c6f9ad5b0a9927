#include "json/string.hpp"

#include "bytes/utf8.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

void appendEscaped(std::string& out, std::string_view valid) {
  size_t plainFrom = 0;
  for (size_t at = 0; at < valid.size(); ++at) {
    const auto byte = static_cast<uint8_t>(valid[at]);
    if (byte >= 0x20 && byte < 0x7f && byte != '"' && byte != '\\') continue;
    // U+0080 to U+009F are legal in JSON, but a terminal obeys them.
    const bool isC1 = byte == 0xc2 && static_cast<uint8_t>(valid[at + 1]) < 0xa0;
    if (byte > 0x7f && !isC1) continue;
    out += valid.substr(plainFrom, at - plainFrom);
    const unsigned code = isC1 ? static_cast<uint8_t>(valid[++at]) : byte;
    if (code == '"' || code == '\\') {
      out += {'\\', static_cast<char>(code)};
    } else {
      out += code == '\n' ? "\\n" : format("\\u{:04x}", code);
    }
    plainFrom = at + 1;
  }
  out += valid.substr(plainFrom);
}

}  // namespace

void appendJsonString(std::string& out, Bytes bytes) {
  out += '"';
  if (validUtf8Prefix(bytes) == bytes.size()) {
    appendEscaped(out, asText(bytes));
  } else {
    appendEscaped(out, utf8(bytes));
  }
  out += '"';
}

}  // namespace underlay
