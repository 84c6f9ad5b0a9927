#include "table/transforms.hpp"

#include <charconv>
#include <chrono>

#include "text/format.hpp"
#include "values/order.hpp"
#include "values/scalar_text.hpp"

namespace underlay::table {
namespace {

__int128_t integerOf(const SchemaNode& column, Bytes value) {
  if (column.physical() == PhysicalType::Int32) return load<int32_t>(value.data());
  if (column.physical() == PhysicalType::Int64) return load<int64_t>(value.data());
  __uint128_t bits = value[0] >= 0x80 ? ~__uint128_t{0} : 0;
  for (const uint8_t byte : value) bits = bits << 8 | byte;
  return static_cast<__int128_t>(bits);
}

bool fitsIn(size_t bytes, __int128_t number) {
  const __int128_t sign = number >> (8 * bytes - 1);
  return sign == 0 || sign == -1;
}

std::vector<uint8_t> littleEndian(__int128_t number, size_t bytes) {
  std::vector<uint8_t> value;
  for (; value.size() < bytes; number >>= 8) value.push_back(static_cast<uint8_t>(number));
  return value;
}

std::optional<std::vector<uint8_t>> valueOf(const SchemaNode& column, __int128_t number) {
  if (!fitsIn(column.valueWidth(), number)) return std::nullopt;
  std::vector<uint8_t> value = littleEndian(number, column.valueWidth());
  if (column.physical() == PhysicalType::FixedLenByteArray) std::ranges::reverse(value);
  return value;
}

bool isWholeNumber(const SchemaNode& column) {
  return column.type == PhysicalType::Int32 || column.type == PhysicalType::Int64 ||
         (column.meaning() == Logical::Decimal && column.valueWidth() == sizeof(__int128_t));
}

/// The hour, since 1970, at which a year, month, day or hour begins.
int64_t firstHourOf(Transform::Kind unit, int64_t ordinal) {
  constexpr int64_t kMonthsInEra = int64_t{400} * 12;
  constexpr int64_t kDaysInEra = 146'097;
  if (unit == Transform::Kind::Hour) return ordinal;
  if (unit == Transform::Kind::Day) return ordinal * 24;
  // The calendar repeats, and std::chrono's years have only 16 bits.
  const int64_t months = unit == Transform::Kind::Year ? ordinal * 12 : ordinal;
  const auto month = std::chrono::year(1970) / 1 + std::chrono::months(months % kMonthsInEra);
  return (std::chrono::sys_days(month / 1).time_since_epoch().count() + months / kMonthsInEra * kDaysInEra) * 24;
}

OpenRange timeRange(Transform::Kind unit, const SchemaNode& column, int64_t ordinal) {
  const bool isDate = column.meaning() == Logical::Date;
  if (isDate ? unit == Transform::Kind::Hour : column.meaning() != Logical::Timestamp) return {};
  const auto startOf = [&](int64_t each) {
    const __int128_t hour = firstHourOf(unit, each);
    return isDate ? hour / 24 : hour * 3600 * ticksInSecond(column.logical.unit);
  };
  // Iceberg's Java library once rounded times before 1970 up, and its readers still allow for that.
  return {valueOf(column, startOf(ordinal <= 0 ? ordinal - 1 : ordinal)), valueOf(column, startOf(ordinal + 1) - 1)};
}

/// The 32-bit x86 variant, with seed 0.
[[clang::no_sanitize("unsigned-integer-overflow")]] uint32_t murmur3(Bytes bytes) {
  const auto scrambled = [](uint32_t word) { return std::rotl(word * 0xcc9e2d51U, 15) * 0x1b873593U; };
  uint32_t hash = 0;
  Bytes rest = bytes;
  for (; rest.size() >= 4; rest = rest.subspan(4))
    hash = std::rotl(hash ^ scrambled(load<uint32_t>(rest.data())), 13) * 5 + 0xe6546b64U;
  hash ^= scrambled(static_cast<uint32_t>(loadUnsigned(rest))) ^ static_cast<uint32_t>(bytes.size());
  hash = (hash ^ hash >> 16) * 0x85ebca6bU;
  hash = (hash ^ hash >> 13) * 0xc2b2ae35U;
  return hash ^ hash >> 16;
}

}  // namespace

Transform parseTransform(std::string_view text) {
  constexpr std::string_view kNames[] = {"identity", "truncate", "bucket", "year", "month", "day", "hour"};
  const size_t bracket = std::min(text.find('['), text.size());
  Transform transform{
      static_cast<Transform::Kind>(std::ranges::find(kNames, lowercase(text.substr(0, bracket))) - kNames)};
  if (bracket < text.size()) std::from_chars(text.data() + bracket + 1, text.data() + text.size(), transform.width);
  const bool needsWidth = transform.kind == Transform::Kind::Truncate || transform.kind == Transform::Kind::Bucket;
  return needsWidth && transform.width == 0 ? Transform{} : transform;
}

OpenRange sourceRange(Transform transform, const SchemaNode& column, Bytes result) {
  std::vector<uint8_t> value(result.begin(), result.end());
  if (transform.kind == Transform::Kind::Identity) return {value, value};
  if (transform.kind >= Transform::Kind::Year && transform.kind <= Transform::Kind::Hour)
    return timeRange(transform.kind, column, load<int32_t>(result.data()));
  if (transform.kind != Transform::Kind::Truncate) return {};
  if (isWholeNumber(column)) {
    // Truncating one of the lowest integers wraps around to one of the highest.
    const auto last = plus(column, value, transform.width - 1);
    return last ? OpenRange{value, last} : OpenRange{};
  }
  if (orderOf(column) != Order::Lexical) return {};
  OpenRange range{value, std::nullopt};
  // The first string that does not begin with the prefix would be a bound that equals a value of the next partition.
  if (column.meaning() == Logical::String) {
    if (value.size() >= transform.width) value.push_back(0xff);
  } else if (value.size() >= transform.width) {
    while (!value.empty() && value.back() == 0xff) value.pop_back();
    if (value.empty()) return range;
    ++value.back();
  }
  range.second = std::move(value);
  return range;
}

uint32_t bucketOf(const SchemaNode& column, Bytes value, uint32_t buckets) {
  std::vector<uint8_t> hashed(value.begin(), value.end());
  if (isWholeNumber(column)) {
    __int128_t number = integerOf(column, value);
    if (column.meaning() == Logical::Timestamp && column.logical.unit == TimeUnit::Nanos)
      number = (number < 0 ? number - 999 : number) / 1000;
    size_t bytes = column.meaning() == Logical::Decimal ? 1 : sizeof(int64_t);
    while (!fitsIn(bytes, number)) ++bytes;
    hashed = littleEndian(number, bytes);
    if (column.meaning() == Logical::Decimal) std::ranges::reverse(hashed);
  }
  return (murmur3(hashed) & INT32_MAX) % buckets;
}

std::optional<std::vector<uint8_t>> plus(const SchemaNode& column, Bytes value, int64_t units) {
  __int128_t sum = 0;
  if (!isWholeNumber(column) || __builtin_add_overflow(integerOf(column, value), units, &sum)) return std::nullopt;
  return valueOf(column, sum);
}

}  // namespace underlay::table
