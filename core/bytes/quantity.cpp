#include "bytes/quantity.hpp"

#include <charconv>
#include <optional>

#include "bytes/fault.hpp"
#include "bytes/utf8.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

/// Past this, JavaScript cannot hold every integer.
constexpr uint64_t kLargest = 1ULL << 53;

[[noreturn]] void refuse(std::string_view typed, std::string_view problem) {
  throwMisuse("bad-size", format("'{}' {}", shortened(utf8(asBytes(typed)), 60), problem), Span{0, typed.size()});
}

/// Lower case, without spaces of any width, and with a minus for the dashes that documents put in its place.
std::string normalised(std::string_view typed) {
  std::string out = lowercase(typed);
  const auto replace = [&](std::string_view from, std::string_view to) {
    for (size_t at = out.find(from); at != std::string::npos; at = out.find(from, at)) out.replace(at, from.size(), to);
  };
  for (const char* space : {" ", "\t", "\r", "\n", "_", "\u00a0", "\u2009", "\u202f", "\ufeff"}) replace(space, "");
  for (const char* dash : {"\u2212", "\u2013"}) replace(dash, "-");
  return out;
}

std::optional<uint64_t> wholeNumber(std::string_view digits, int base = 10) {
  uint64_t value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
  if (error == std::errc::result_out_of_range) return UINT64_MAX;
  return error == std::errc() && end == digits.data() + digits.size() ? std::optional(value) : std::nullopt;
}

uint64_t unitSize(std::string_view typed, std::string_view unit) {
  constexpr std::string_view kPrefixes = "kmgt";
  if (unit.empty() || unit == "b" || unit == "byte" || unit == "bytes") return 1;
  const size_t power = kPrefixes.find(unit[0]);
  const std::string_view rest = unit.substr(1);
  if (power != std::string_view::npos && rest.empty()) {
    refuse(typed, format("could count in 1,000s or 1,024s; write {0}B or {0}iB", "KMGT"[power]));
  }
  if (power == std::string_view::npos || (rest != "b" && rest != "ib" && rest != "i")) {
    refuse(typed, "has no unit that we know; use B, KB, MB, GB, TB or KiB, MiB, GiB, TiB");
  }
  uint64_t size = 1;
  for (size_t i = 0; i <= power; ++i) size *= rest == "b" ? 1000 : 1024;
  return size;
}

uint64_t decimalCount(std::string_view typed, std::string_view number) {
  const size_t unitAt = std::min(number.find_first_not_of("0123456789.,"), number.size());
  if (unitAt == 0) refuse(typed, "is not a number of bytes, such as 8192, 0x2000, 8KiB or 1.5MB");
  const uint64_t unit = unitSize(typed, number.substr(unitAt));
  const size_t point = std::min(number.find('.'), unitAt);
  std::string whole(number.substr(0, point));
  for (size_t comma = whole.rfind(','); comma != std::string::npos; comma = whole.rfind(',')) {
    const size_t digitsAfter = whole.size() - comma - 1;
    if (unit > 1 || digitsAfter == 0 || digitsAfter % 3 != 0)
      refuse(typed, "has a comma that could be a decimal point; use a full stop, or no separator");
    whole.erase(comma, 1);
  }
  const std::string_view fraction = point < unitAt ? number.substr(point + 1, unitAt - point - 1) : "";
  const std::optional<uint64_t> count = wholeNumber(whole.empty() && !fraction.empty() ? "0" : whole);
  if (!count || (point < unitAt && (unit == 1 || !wholeNumber(fraction))))
    refuse(typed, "is not a whole number of bytes");
  uint64_t part = 0;
  for (size_t i = fraction.size(); i-- > 0;) part = (part + static_cast<uint64_t>(fraction[i] - '0') * unit) / 10;
  return *count > kLargest / unit ? UINT64_MAX : *count * unit + part;
}

uint64_t countOf(std::string_view typed, std::string_view number) {
  if (number.starts_with('+')) number.remove_prefix(1);
  const std::optional<uint64_t> count =
      number.starts_with("0x") ? wholeNumber(number.substr(2), 16) : decimalCount(typed, number);
  if (!count) refuse(typed, "is not a hexadecimal number");
  if (*count > kLargest) refuse(typed, "is larger than any file");
  return *count;
}

}  // namespace

uint64_t parseByteCount(std::string_view typed) { return countOf(typed, normalised(typed)); }

uint64_t parseOffset(std::string_view typed, uint64_t fileSize) {
  const std::string offset = normalised(typed);
  if (offset == "end") return fileSize;
  if (offset.starts_with('-')) refuse(typed, "is negative; to count from the end of the file, write it like end-8");
  if (!offset.starts_with("end-")) return countOf(typed, offset);
  const uint64_t back = countOf(typed, std::string_view(offset).substr(4));
  if (back > fileSize) refuse(typed, format("is before the start of the file, which has {}", plural(fileSize, "byte")));
  return fileSize - back;
}

}  // namespace underlay
