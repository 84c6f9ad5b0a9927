#include "analysis/advise/value_traits.hpp"

#include <array>
#include <bit>
#include <cmath>

#include "codec/checksum.hpp"
#include "values/order.hpp"

namespace underlay::advise {
namespace {

constexpr size_t kMaxValues = 1 << 17;
constexpr size_t kDeltaBlock = 128;
constexpr size_t kDeltaMiniblock = 32;

uint64_t widthOf(uint64_t number) { return static_cast<uint64_t>(std::bit_width(number)); }

/// The size of DELTA_BINARY_PACKED with the usual blocks.
uint64_t deltaPackedBytes(const std::vector<uint64_t>& numbers) {
  uint64_t bytes = 8;
  const auto delta = [&](size_t at) { return numbers[at] - numbers[at - 1]; };
  for (size_t block = 1; block < numbers.size(); block += kDeltaBlock) {
    const size_t end = std::min(block + kDeltaBlock, numbers.size());
    int64_t least = INT64_MAX;
    for (size_t at = block; at < end; ++at) least = std::min(least, static_cast<int64_t>(delta(at)));
    bytes += kDeltaBlock / kDeltaMiniblock + 1 + widthOf(static_cast<uint64_t>(least < 0 ? ~least : least)) / 7;
    for (size_t mini = block; mini < end; mini += kDeltaMiniblock) {
      uint64_t bits = 0;
      for (size_t at = mini; at < std::min(mini + kDeltaMiniblock, end); ++at)
        bits |= delta(at) - static_cast<uint64_t>(least);
      bytes += widthOf(bits) * kDeltaMiniblock / 8;
    }
  }
  return bytes;
}

uint64_t integerDeltaBytes(const Batch& values, size_t count) {
  std::vector<uint64_t> numbers(count);
  for (size_t at = 0; at < count; ++at) {
    const uint8_t* value = values[at].data();
    numbers[at] = static_cast<uint64_t>(values.width == 4 ? load<int32_t>(value) : load<int64_t>(value));
  }
  return deltaPackedBytes(numbers);
}

uint64_t prefixDeltaBytes(const Batch& values, size_t count) {
  std::vector<uint64_t> prefixes(count);
  std::vector<uint64_t> suffixes(count);
  uint64_t bytes = 0;
  Bytes previous;
  for (size_t at = 0; at < count; ++at) {
    const Bytes value = values[at];
    prefixes[at] = static_cast<uint64_t>(std::ranges::mismatch(value, previous).in1 - value.begin());
    bytes += suffixes[at] = value.size() - prefixes[at];
    previous = value;
  }
  return bytes + deltaPackedBytes(prefixes) + deltaPackedBytes(suffixes);
}

uint64_t streamEntropyBytes(const Batch& values, size_t count) {
  double bits = 0;
  for (size_t stream = 0; stream < values.width; ++stream) {
    std::array<uint32_t, 256> seen{};
    for (size_t at = 0; at < count; ++at) ++seen[values[at][stream]];
    for (const double times : seen) bits += times > 0 ? times * std::log2(static_cast<float>(count / times)) : 0;
  }
  return static_cast<uint64_t>(bits / 8) + 1;
}

/// Counts hashes in an open table, where 0 is an empty slot.
void countDistinct(const Batch& values, ValueTraits& traits) {
  const auto count = static_cast<size_t>(traits.count);
  std::vector<uint64_t> table(std::bit_ceil(2 * count + 1));
  uint64_t previous = 0;
  for (size_t at = 0; at < count; ++at) {
    if (at == count / 2) traits.distinctInFirstHalf = traits.distinct;
    const uint64_t hash = xxHash64(values[at]) | 1;
    auto slot = static_cast<size_t>(hash >> 1) & (table.size() - 1);
    while (table[slot] != 0 && table[slot] != hash) slot = (slot + 1) & (table.size() - 1);
    traits.distinct += table[slot] == 0 ? 1 : 0;
    traits.runs += hash != previous ? 1 : 0;
    table[slot] = previous = hash;
  }
}

}  // namespace

ValueTraits traitsOf(const SchemaNode& column, const Batch& values) {
  // A dictionary can repeat a long value many times, so the work is bounded by the values' own size too.
  constexpr uint64_t kMaxBytes = 16 << 20;
  const PhysicalType type = column.physical();
  const Order order = orderOf(column);
  ValueTraits traits;
  size_t count = 0;
  for (; count < std::min<size_t>(values.count, kMaxValues) && traits.plainBytes < kMaxBytes; ++count) {
    traits.plainBytes += values[count].size() + (type == PhysicalType::ByteArray ? 4 : 0);
    traits.descents += count > 0 && compare(order, values[count], values[count - 1]) < 0 ? 1 : 0;
  }
  traits.count = count;
  countDistinct(values, traits);
  if (type == PhysicalType::Int32 || type == PhysicalType::Int64) traits.deltaBytes = integerDeltaBytes(values, count);
  if (type == PhysicalType::ByteArray) traits.deltaBytes = prefixDeltaBytes(values, count);
  if (type == PhysicalType::Float || type == PhysicalType::Double)
    traits.splitBytes = streamEntropyBytes(values, count);
  return traits;
}

double expectedDistinct(double choices, double draws) { return -choices * std::expm1(-draws / choices); }

double likelyChoices(double distinct, double draws) {
  double low = distinct;
  double high = 1e12;
  for (int step = 0; step < 50; ++step) {
    const double middle = std::sqrt(low * high);
    (expectedDistinct(middle, draws) < distinct ? low : high) = middle;
  }
  return low;
}

}  // namespace underlay::advise
