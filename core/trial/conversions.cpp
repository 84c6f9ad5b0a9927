#include "trial/conversions.hpp"

#include <charconv>
#include <chrono>
#include <cmath>
#include <limits>

#include "values/scalar_text.hpp"

namespace underlay::trial {
namespace {

using Converted = std::vector<uint8_t>;

template <class Number>
bool store(Number number, Converted& out) {
  const auto bytes = std::bit_cast<std::array<uint8_t, sizeof number>>(number);
  out.insert(out.end(), bytes.begin(), bytes.end());
  return true;
}

template <class Number>
bool parseWhole(std::string_view text, Number& number, int base = 10) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
  return error == std::errc() && end == text.data() + text.size();
}

/// Only text that the number would give back, so "007" stays text.
bool textToInteger(Bytes value, Converted& out) {
  int64_t number = 0;
  return parseWhole(asText(value), number) && std::to_string(number) == asText(value) && store(number, out);
}

bool textToDate(Bytes value, Converted& out) {
  const std::string_view text = asText(value);
  unsigned year = 0;
  unsigned month = 0;
  unsigned day = 0;
  if (text.size() != 10 || text[4] != '-' || text[7] != '-' || !parseWhole(text.substr(0, 4), year) ||
      !parseWhole(text.substr(5, 2), month) || !parseWhole(text.substr(8), day))
    return false;
  const auto date = std::chrono::year(static_cast<int>(year)) / std::chrono::month(month) / std::chrono::day(day);
  return date.ok() && store(static_cast<int32_t>(std::chrono::sys_days(date).time_since_epoch().count()), out);
}

bool textToUuid(Bytes value, Converted& out) {
  const std::string_view text = asText(value);
  if (text.size() != 36) return false;
  for (size_t at = 0; at < text.size(); at += 2) {
    if ((at == 8 || at == 13 || at == 18 || at == 23) && text[at++] != '-') return false;
    if (!parseWhole(text.substr(at, 2), out.emplace_back(), 16)) return false;
  }
  return true;
}

bool doubleToFloat(Bytes value, Converted& out) {
  const auto number = load<double>(value.data());
  if (std::isfinite(number) && std::abs(number) > std::numeric_limits<float>::max()) return false;
  const auto narrow = static_cast<float>(number);
  return (narrow == number || std::isnan(number)) && store(narrow, out);
}

bool int96ToMicroseconds(Bytes value, Converted& out) {
  const uint64_t days = load<uint32_t>(value.data() + 8) - uint64_t{kJulianDayOfEpoch};
  return store(days * 86'400'000'000 + load<uint64_t>(value.data()) / 1000, out);
}

}  // namespace

std::optional<Conversion> narrowerType(const ColumnValues& values) {
  std::optional<Conversion> found;
  const auto attempt = [&](std::string_view name, PhysicalType type, bool (*convert)(Bytes, Converted&)) {
    if (found || values.distinct.count() == 0) return;
    if (auto converted = values.converted(type, convert)) found = {name, std::move(*converted)};
  };
  if (values.type == PhysicalType::Double) attempt("FLOAT", PhysicalType::Float, doubleToFloat);
  if (values.column->meaning() == Logical::String) {
    attempt("INT64", PhysicalType::Int64, textToInteger);
    attempt("DATE", PhysicalType::Int32, textToDate);
    attempt("UUID", PhysicalType::FixedLenByteArray, textToUuid);
  }
  return found;
}

ColumnValues asMicroseconds(const ColumnValues& values) {
  return values.converted(PhysicalType::Int64, int96ToMicroseconds).value_or(ColumnValues{values.column});
}

}  // namespace underlay::trial
