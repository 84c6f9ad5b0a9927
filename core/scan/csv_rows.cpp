// Compiled for speed: it runs for every row.
#include "scan/csv_rows.hpp"

#include "json/json.hpp"

namespace underlay {
namespace {

bool looksLikeFormula(std::string_view text) {
  if (text.empty() || !std::string_view("=+-@\t\r").contains(text[0])) return false;
  const bool isNegativeNumber =
      text[0] == '-' && text.size() > 1 && text.find_first_not_of("0123456789.", 1) == std::string_view::npos;
  return !isNegativeNumber;
}

/// Replaces the JSON at the end of `out`, from `start` on, by a quoted field.
[[gnu::noinline]] void quoteCsvField(Appender& out, size_t start, bool isString, bool guardsFormulas) {
  const size_t length = out.size() - start;
  std::string text(out.room(0) - length, length);
  if (isString) text = text.contains('\\') ? json::read<std::string>(text) : text.substr(1, length - 2);
  out.truncate(start);
  char* at = out.room(2 * text.size() + 3);
  *at++ = '"';
  if (guardsFormulas && isString && looksLikeFormula(text)) *at++ = '\'';
  for (const char letter : text) {
    *at++ = letter;
    if (letter == '"') *at++ = '"';
  }
  *at++ = '"';
  out.commit(at);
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
