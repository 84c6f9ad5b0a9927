#include "analysis/recover/column_profile.hpp"

#include <bit>
#include <cmath>

#include "codec/checksum.hpp"
#include "values/order.hpp"

namespace underlay::recover {
namespace {

using enum ColumnProfile::Measure;

constexpr uint32_t kSampledValues = 256;

/// To within 0.09, from the exponent and the mantissa as they lie in the bits.
float roughLog2(double value) {
  constexpr float kLimit = 100;
  const double logarithm = static_cast<double>(std::bit_cast<int64_t>(value)) / 0x1p52 - 1023;
  return std::clamp(static_cast<float>(logarithm), -kLimit, kLimit);
}

double numberOf(Order order, Bytes value) {
  if (isFloating(order)) return floatingValue(order, value);
  if (order == Order::Int32) return load<int32_t>(value.data());
  if (order == Order::Int64) return static_cast<double>(load<int64_t>(value.data()));
  if (order == Order::Int96) return load<int32_t>(&value[8]) * 86400e9 + static_cast<double>(loadUnsigned(value));
  if (order != Order::Decimal) return static_cast<double>(loadUnsigned(value));
  double number = !value.empty() && value[0] >= 0x80 ? -1 : 0;
  for (const uint8_t byte : value) number = number * 256 + byte;
  return number;
}

}  // namespace

ColumnProfile::ColumnProfile(const SchemaNode& column, const DecodedPage& page)
    : shape(static_cast<uint32_t>(column.physical()) << 16 | column.maxDefinition << 8 | column.maxRepetition),
      entries(page.slots),
      sampled(std::min(page.values.count, kSampledValues)) {
  const Order order = orderOf(column);
  isNumeric = order != Order::None && order != Order::Lexical;
  std::array<float, Count> counts{};
  const auto add = [&](Measure measure, double value) {
    measures[measure] += static_cast<float>(value);
    ++counts[measure];
  };
  const Batch& values = page.values;
  add(NullShare, 1 - values.count / std::max<double>(entries, 1));
  add(EntriesPerRow, roughLog2((entries + 1.0) / (page.rowsBegun() + 1.0)));
  std::array<uint64_t, kSampledValues> hashes{};
  double equalPairs = 0;
  for (uint32_t taken = 0; taken < sampled; ++taken) {
    // Runs of neighbours from all over the page: single values at a fixed stride could fall in with a cycle.
    constexpr uint32_t kRun = 16;
    const auto at = static_cast<size_t>(uint64_t{taken / kRun * kRun} * values.count / sampled + taken % kRun);
    const Bytes value = values[at];
    hashes[taken] = xxHash64(value);
    equalPairs += static_cast<double>(std::count(hashes.begin(), hashes.begin() + taken, hashes[taken]));
    const Bytes previous = values[at > 0 ? at - 1 : 0];
    if (const std::partial_ordering trend = compare(order, value, previous); trend > 0 || trend < 0)
      add(Trend, trend > 0 ? 1 : -1);
    if (!isNumeric) {
      add(Magnitude, 4 * roughLog2(static_cast<double>(value.size()) + 1));
      for (const uint8_t byte : value.first(std::min<size_t>(value.size(), 64))) {
        add(FirstShare, byte >= '0' && byte <= '9' ? 1 : 0);
        add(SecondShare, byte >= 'A' && byte <= 'Z' ? 1 : 0);
        add(ThirdShare, byte >= 'a' && byte <= 'z' ? 1 : 0);
      }
      continue;
    }
    const double number = numberOf(order, value);
    if (const double size = std::abs(number); size > 0) add(Magnitude, roughLog2(size));
    if (const double step = std::abs(number - numberOf(order, previous)); step > 0) add(Step, roughLog2(step));
    add(FirstShare, number < 0 ? 1 : 0);
    add(SecondShare, number == std::floor(number) ? 1 : 0);
    add(ThirdShare, number / 2 == std::floor(number / 2) ? 1 : 0);
  }
  add(Repetition, roughLog2(equalPairs / std::max(sampled * (sampled - 1.0) / 2, 1.0) + 1.0 / kSampledValues));
  for (size_t measure = 0; measure < Count; ++measure) measures[measure] /= std::max(counts[measure], 1.0F);
}

float distance(const ColumnProfile& a, const ColumnProfile& b) {
  constexpr float kOtherShape = 12;
  constexpr float kMaxOfMeasure = 4;
  constexpr std::array<float, Count> kWeights{3, 1.5, 0.5, 0.7, 0.7, 3, 3, 3, 2};
  if (!a.isKnown() || !b.isKnown()) return 0;
  if (a.shape != b.shape) return kOtherShape;
  const uint32_t sampled = std::min(a.sampled, b.sampled);
  const bool areVaried = a.isVaried() && b.isVaried();
  // A key, a time or a constant is elsewhere in each chunk.
  const bool drifts = a.isNumeric && (!areVaried || std::abs(a.measures[Trend] + b.measures[Trend]) > 1.6F);
  float sum = 0;
  for (size_t measure = 0; measure < (sampled > 0 ? Count : Repetition); ++measure) {
    if (a.isNumeric && !areVaried && measure > Magnitude) break;
    const float weight = measure == Magnitude && drifts ? 0.1F : kWeights[measure];
    const uint32_t count = measure < Repetition ? std::min({a.entries, b.entries, kSampledValues}) : sampled;
    const float chance = 5 / std::sqrt(static_cast<float>(count));
    sum += std::clamp(weight * std::abs(a.measures[measure] - b.measures[measure]) - chance, 0.0F, kMaxOfMeasure);
  }
  return sum;
}

bool differsInScale(const ColumnProfile& a, const ColumnProfile& b) {
  // Just under a factor of 1,000, as between units of time; and more than lies between any two values of one meaning.
  constexpr float kOtherUnit = 9;
  constexpr float kOtherType = 36;
  if (!a.isNumeric || !b.isNumeric || a.sampled == 0 || b.sampled == 0) return false;
  const float magnitudes = std::abs(a.measures[Magnitude] - b.measures[Magnitude]);
  if (!a.isVaried() || !b.isVaried())
    return magnitudes > kOtherType && a.measures[Magnitude] * b.measures[Magnitude] != 0;
  return magnitudes > kOtherType ||
         (magnitudes > kOtherUnit && std::abs(a.measures[Step] - b.measures[Step]) > kOtherUnit - 2);
}

}  // namespace underlay::recover
