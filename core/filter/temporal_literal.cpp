#include <chrono>

#include "filter/literal.hpp"
#include "text/format.hpp"
#include "values/scalar_text.hpp"

namespace underlay {
namespace {

constexpr int64_t kNanosInSecond = 1'000'000'000;

/// Reads ISO 8601 and SQL's forms of it. Orders that differ between countries, such as 01/02/2024, are refused.
class MomentReader {
 public:
  explicit MomentReader(std::string_view lowered) : rest_(lowered) { skipSpaces(); }

  bool done() const { return rest_.empty(); }
  bool valid() const { return valid_ && done(); }

  /// Days since 1970.
  int64_t date() {
    constexpr int64_t kYearsInEra = 400;
    constexpr int64_t kDaysInEra = 146'097;
    const int64_t sign = take("-") ? -1 : (take("+"), 1);
    const int64_t year = sign * number(4, 7, INT32_MAX);
    valid_ &= take("-") || take("/");
    const auto month = static_cast<unsigned>(number(1, 2, 12));
    valid_ &= take("-") || take("/");
    const auto day = static_cast<unsigned>(number(1, 2, 31));
    // The calendar repeats, and std::chrono's years have only 16 bits.
    const std::chrono::year_month_day inEra{std::chrono::year(static_cast<int>(year % kYearsInEra)),
                                            std::chrono::month(month), std::chrono::day(day)};
    valid_ &= inEra.ok();
    if (!take("t")) skipSpaces();
    return valid_ ? std::chrono::sys_days(inEra).time_since_epoch().count() + year / kYearsInEra * kDaysInEra : 0;
  }

  /// Nanoseconds since midnight. `finer` says whether further digits were dropped.
  int64_t time(bool& finer) {
    int64_t seconds = number(1, 2, 24) * 3600;
    valid_ &= take(":");
    seconds += number(2, 2, 59) * 60;
    const bool hasSeconds = take(":");
    if (hasSeconds) seconds += number(2, 2, 59);
    int64_t nanos = seconds * kNanosInSecond;
    if (hasSeconds && take(".")) {
      for (int64_t place = kNanosInSecond / 10; atDigit(); place /= 10, rest_.remove_prefix(1)) {
        nanos += (rest_[0] - '0') * place;
        finer |= place == 0 && rest_[0] != '0';
      }
    }
    valid_ &= nanos <= kSecondsInDay * kNanosInSecond;
    skipSpaces();
    return nanos;
  }

  /// Seconds ahead of UTC, if a zone is given.
  std::optional<int64_t> zone() {
    std::optional<int64_t> seconds;
    if (take("z") || take("utc")) seconds = 0;
    if (const bool behind = take("-"); behind || take("+")) {
      seconds = number(2, 2, 23) * 3600;
      if (take(":") || atDigit()) *seconds += number(2, 2, 59) * 60;
      if (behind) seconds = -*seconds;
    }
    skipSpaces();
    return seconds;
  }

 private:
  bool atDigit() const { return !done() && rest_[0] >= '0' && rest_[0] <= '9'; }
  void skipSpaces() { rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size())); }
  bool take(std::string_view word) {
    if (!rest_.starts_with(word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }
  int64_t number(int fewestDigits, int maxDigits, int64_t largest) {
    int64_t value = 0;
    int digits = 0;
    for (; digits < maxDigits && atDigit(); ++digits, rest_.remove_prefix(1)) value = value * 10 + (rest_[0] - '0');
    valid_ &= digits >= fewestDigits && value <= largest;
    return value;
  }

  std::string_view rest_;
  bool valid_ = true;
};

/// Appends an integer of `width` bytes. One that does not fit lies just beyond the last that does.
void append(Literal& literal, __int128_t value, uint32_t width) {
  const __int128_t largest = (__int128_t{1} << (8 * width - 1)) - 1;
  const __int128_t fitted = std::clamp(value, -largest - 1, largest);
  if (fitted != value) literal.side = value > 0 ? 1 : -1;
  for (uint32_t byte = 0; byte < width; ++byte) literal.value.push_back(static_cast<uint8_t>(fitted >> (8 * byte)));
}

}  // namespace

Literal readTemporalLiteral(const SchemaNode& column, const Token& token, TimeOfDay time) {
  constexpr int64_t kNanosInDay = kSecondsInDay * kNanosInSecond;
  const Logical meaning = column.meaning();
  const bool isTime = meaning == Logical::Time;
  const std::string lowered = lowercase(token.text);
  MomentReader reader(lowered);
  bool finer = false;
  int64_t days = isTime ? 0 : reader.date();
  int64_t nanos = isTime || !reader.done() ? reader.time(finer) : 0;
  std::optional<int64_t> zone = reader.zone();
  if (!reader.valid()) {
    refuseLiteral(column, token,
                  isTime ? "a time, such as '13:05:00.250'"
                         : "a date, year first, such as '2024-03-01' or '2024-03-01 13:05:00'");
  }
  if (time == TimeOfDay::Dropped) {
    nanos = 0;
    finer = false;
    zone.reset();
  }
  const bool isInt96 = column.physical() == PhysicalType::Int96;
  if (zone && !isInt96 && (!column.logical.utc || (isTime && *zone != 0))) {
    refuseLiteral(column, token, "without a time zone, as its values are");
  }
  nanos -= zone.value_or(0) * kNanosInSecond;
  if (!isTime) {
    days += (nanos + kNanosInDay) / kNanosInDay - 1;
    nanos = (nanos + kNanosInDay) % kNanosInDay;
  }
  const int64_t tick = isInt96                    ? 1
                       : meaning == Logical::Date ? kNanosInDay
                                                  : kNanosInSecond / ticksInSecond(column.logical.unit);
  Literal literal{{}, finer || nanos % tick != 0 ? 1 : 0};
  if (isInt96) {
    append(literal, nanos, 8);
    append(literal, days + kJulianDayOfEpoch, 4);
  } else {
    append(literal, __int128_t{days} * (kNanosInDay / tick) + nanos / tick, column.valueWidth());
  }
  return literal;
}

}  // namespace underlay
