// Compiled for speed: it runs for every value.
#include "values/extremes.hpp"

#include <array>
#include <bit>
#include <limits>

#include "bytes/wide.hpp"

namespace underlay {
namespace {

[[gnu::noinline]] void widen(Extremes& out, Order order, Bytes value) {
  if (isNan(order, value)) {
    ++out.nans;
  } else if (!out.min || !out.max) {
    out.min = out.max = value;
  } else if (compare(order, value, *out.max) > 0) {
    out.max = value;
  } else if (compare(order, value, *out.min) < 0) {
    out.min = value;
  }
}

/// Finds the blocks that hold the extremes, many values to an instruction, and then looks only at those one by one.
template <class T>
Extremes numericExtremes(Order order, const Batch& values) {
  using Limits = std::numeric_limits<T>;
  constexpr T kHighest = Limits::has_infinity ? Limits::infinity() : Limits::max();
  constexpr T kLowest = Limits::has_infinity ? static_cast<T>(-Limits::infinity()) : Limits::lowest();
  constexpr uint32_t kLanes = kWideStep / sizeof(T);
  constexpr uint32_t kBlock = 64;
  Extremes out;
  const auto widenBy = [&](uint32_t first, uint32_t end) {
#pragma clang loop unroll(disable)
    for (uint32_t i = first; i < end; ++i) widen(out, order, values[i]);
  };
  T min = kHighest;
  T max = kLowest;
  std::array<std::optional<uint32_t>, 2> blocks;
  uint32_t nans = 0;
  uint32_t first = 0;
  for (; values.count - first >= kBlock; first += kBlock) {
    Wide<T> low = Wide<T>{} + kHighest;
    Wide<T> high = Wide<T>{} + kLowest;
    decltype(low < high) unordered{};
#pragma clang loop unroll_count(4)
    for (uint32_t i = 0; i < kBlock; i += kLanes) {
      const auto some = load<Wide<T>>(values.fixed + size_t{first + i} * sizeof(T));
      low = some < low ? some : low;
      high = high < some ? some : high;
      if constexpr (Limits::has_quiet_NaN) unordered -= some != some;  // NOLINT(misc-redundant-expression)
    }
    uint32_t nansHere = 0;
    for (uint32_t lane = 0; lane < kLanes; ++lane) nansHere += static_cast<uint32_t>(unordered[lane]);
    nans += nansHere;
    if (nansHere == kBlock) continue;
    for (uint32_t lane = 0; lane < kLanes; ++lane) {
      if (low[lane] < min || !blocks[0]) min = low[lane], blocks[0] = first;
      if (high[lane] > max || !blocks[1]) max = high[lane], blocks[1] = first;
    }
  }
  for (const std::optional<uint32_t> block : blocks) {
    if (block) widenBy(*block, *block + kBlock);
  }
  out.nans = nans;
  widenBy(first, values.count);
  return out;
}

/// The first eight bytes, padded with zeros: where two such keys differ, they order as their values do.
uint64_t keyOf(Bytes value) {
  return std::byteswap(value.size() >= sizeof(uint64_t) ? load<uint64_t>(value.data()) : loadUnsigned(value));
}

Extremes lexicalExtremes(const Batch& values) {
  if (values.count == 0) return {};
  Bytes min = values[0];
  Bytes max = min;
  uint64_t minKey = keyOf(min);
  uint64_t maxKey = minKey;
  for (uint32_t i = 1; i < values.count; ++i) {
    const Bytes value = values[i];
    const uint64_t key = keyOf(value);
    if (key >= maxKey && (key > maxKey || asText(value) > asText(max))) {
      max = value, maxKey = key;
    } else if (key <= minKey && (key < minKey || asText(value) < asText(min))) {
      min = value, minKey = key;
    }
  }
  return {min, max};
}

}  // namespace

Extremes extremesOf(Order order, const Batch& values) {
  switch (order) {
    case Order::None: return {};
    case Order::Boolean: return numericExtremes<uint8_t>(order, values);
    case Order::Int32: return numericExtremes<int32_t>(order, values);
    case Order::Int64: return numericExtremes<int64_t>(order, values);
    case Order::UInt32: return numericExtremes<uint32_t>(order, values);
    case Order::UInt64: return numericExtremes<uint64_t>(order, values);
    case Order::Float: return numericExtremes<float>(order, values);
    case Order::Double: return numericExtremes<double>(order, values);
    case Order::Lexical: return lexicalExtremes(values);
    default: break;
  }
  Extremes out;
  for (uint32_t i = 0; i < values.count; ++i) widen(out, order, values[i]);
  return out;
}

}  // namespace underlay
