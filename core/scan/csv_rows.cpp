// Compiled for speed: it runs for every row.
#include "scan/csv_rows.hpp"

#include <charconv>

namespace underlay {
namespace {

bool looksLikeFormula(std::string_view text) {
  if (text.empty() || !std::string_view("=+-@\t\r\n").contains(text[0])) return false;
  const bool isNegativeNumber =
      text[0] == '-' && text.size() > 1 && text.find_first_not_of("0123456789.", 1) == std::string_view::npos;
  return !isNegativeNumber;
}

/// Writes the character that the JSON escape at `from` stands for, and moves `from` past it. json/string.cpp writes
/// only \", \\, \n and \uXXXX, and never a surrogate.
char* writeUnescaped(const char*& from, char* at) {
  const char kind = from[1];
  from += 2;
  if (kind != 'u') {
    *at++ = kind == 'n' ? '\n' : kind;
    if (kind == '"') *at++ = '"';
    return at;
  }
  unsigned code = 0;
  from = std::from_chars(from, from + 4, code, 16).ptr;
  if (code >= 0x800) *at++ = static_cast<char>(0xe0 | code >> 12);
  if (code >= 0x80) *at++ = static_cast<char>(code >= 0x800 ? 0x80 | (code >> 6 & 0x3f) : 0xc0 | code >> 6);
  *at++ = static_cast<char>(code >= 0x80 ? 0x80 | (code & 0x3f) : code);
  return at;
}

/// Replaces the JSON at the end of `out`, from `start` on, by a quoted field.
[[gnu::noinline]] void quoteCsvField(Appender& out, size_t start, bool isString, bool guardsFormulas) {
  // The field is built after the JSON, and then moved over it.
  const size_t length = out.size() - start;
  char* const field = out.room(2 * length + 3);
  char* const json = field - length;
  const char* const end = isString ? field - 1 : field;
  char* at = field;
  for (const char* from = isString ? json + 1 : json; from < end;) {
    if (isString && *from == '\\') [[unlikely]] {
      at = writeUnescaped(from, at);
    } else {
      at[0] = at[1] = *from++;
      at += *at == '"' ? 2 : 1;
    }
  }
  const auto size = static_cast<size_t>(at - field);
  const size_t lead = guardsFormulas && looksLikeFormula({field, size}) ? 2 : 1;
  std::memmove(json + lead, field, size);
  json[0] = json[lead + size] = '"';
  if (lead == 2) json[1] = '\'';
  out.commit(json + lead + size + 1);
}

/// Turns the JSON at the end of `out`, from `start` on, into a field. Most values need only to lose their quotes.
[[gnu::always_inline]] inline void makeCsvField(Appender& out, size_t start, bool isVariant, bool guardsFormulas) {
  const size_t length = out.size() - start;
  char* json = out.room(kWideStep) - length;
  const char first = json[0];
  if (first == 'n') return out.truncate(start);
  if (first == '{' || first == '[' || (first == '"' && isVariant)) return quoteCsvField(out, start, false, false);
  if (first != '"' || length == 2) return;
  if (guardsFormulas && (json[1] == '\\' || looksLikeFormula({json + 1, length - 2})))
    return quoteCsvField(out, start, true, true);
  // Moves the text down over its opening quote, and looks for what needs quotes on the way.
  constexpr Wide<int8_t> kLanes{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  const size_t size = length - 2;
  Wide<int8_t> special{};
  for (size_t at = 0; at < size; at += kWideStep) {
    const auto piece = load<Wide<int8_t>>(reinterpret_cast<const uint8_t*>(json) + at + 1);
    special |=
        ((piece == ',') | (piece == '\\')) & (kLanes < static_cast<int8_t>(std::min<size_t>(size - at, kWideStep)));
    store(json + at, piece);
  }
  const auto halves = std::bit_cast<Wide<uint64_t>>(special);
  if ((halves[0] | halves[1]) == 0) return out.truncate(start + size);
  std::memmove(json + 1, json, size);
  json[0] = json[size + 1] = '"';
  if (std::string_view(json, length).contains('\\')) quoteCsvField(out, start, true, false);
}

}  // namespace

void writeCsvRows(Work& work, RowSelection& rows, bool guardsFormulas) {
  RowReader& reader = rows.reader();
  const std::span<const RowShape> fields = reader.fields();
  rows.run(work, [&, guardsFormulas](uint64_t /*row*/) {
    Appender out(work.output);
    for (const RowShape& field : fields) {
      if (&field != fields.data()) out += ',';
      const size_t start = out.size();
      if (const Fault* fault = reader.appendJson(field, out)) [[unlikely]] {
        out.truncate(start);
        rows.report(work, static_cast<size_t>(&field - fields.data()), *fault);
      } else {
        makeCsvField(out, start, field.kind == RowShape::Kind::Variant, guardsFormulas);
      }
    }
    out += '\r';
    out += '\n';
  });
}

}  // namespace underlay
