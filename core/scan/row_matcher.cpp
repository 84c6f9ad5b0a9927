// Compiled for speed: it runs for every value.
#include "scan/row_matcher.hpp"

#include <bit>

#include "bytes/wide.hpp"

namespace underlay {
namespace {

constexpr uint64_t kMaxRowsInGroup = 1ULL << 32;
/// Up to this many endpoints, a pass over the values for each beats a search for each value.
constexpr size_t kFewEndpoints = 16;

template <class T>
void matchNumbers(const Predicate& predicate, const Batch& values, uint8_t* __restrict flags) {
  const uint8_t* __restrict from = values.fixed;
  const size_t count = values.count;
  const auto valueAt = [from](size_t i) { return load<T>(from + i * sizeof(T)); };
  std::memset(flags, predicate.acceptsLowest ? 1 : 0, count);
  for (const Endpoint& endpoint : predicate.endpoints) {
    const T edge = load<T>(endpoint.value.data());
    if (endpoint.after) {
      for (size_t i = 0; i < count; ++i) flags[i] ^= valueAt(i) > edge;
    } else {
      for (size_t i = 0; i < count; ++i) flags[i] ^= valueAt(i) >= edge;
    }
  }
  if constexpr (std::is_floating_point_v<T>) {
    // NaN is above no endpoint, so it has the verdict of the lowest values.
    if (predicate.acceptsNan == predicate.acceptsLowest) return;
    for (size_t i = 0; i < count; ++i) flags[i] ^= __builtin_isnan(valueAt(i));
  }
}

void matchValues(const Predicate& predicate, const Batch& stored, uint8_t* flags) {
  if (predicate.endpoints.empty() && !isFloating(predicate.order)) {
    std::fill_n(flags, stored.count, predicate.acceptsLowest);
    return;
  }
  Batch narrow;
  if (isNarrowInteger(*predicate.column)) {
    uint8_t* to = narrow.valueStorage.reserve(size_t{stored.count} * sizeof(int32_t));
    const LogicalType type = predicate.column->logical;
    for (size_t at = 0; at < size_t{stored.count} * sizeof(int32_t); at += sizeof(int32_t))
      store(to + at, narrowed(type, load<int32_t>(stored.fixed + at)));
    narrow.count = stored.count;
    narrow.width = sizeof(int32_t);
    narrow.fixed = to;
  }
  const Batch& values = narrow.fixed != nullptr ? narrow : stored;
  switch (predicate.endpoints.size() <= kFewEndpoints ? predicate.order : Order::None) {
    case Order::Int32: return matchNumbers<int32_t>(predicate, values, flags);
    case Order::Int64: return matchNumbers<int64_t>(predicate, values, flags);
    case Order::UInt32: return matchNumbers<uint32_t>(predicate, values, flags);
    case Order::UInt64: return matchNumbers<uint64_t>(predicate, values, flags);
    case Order::Float: return matchNumbers<float>(predicate, values, flags);
    case Order::Double: return matchNumbers<double>(predicate, values, flags);
    default:
      for (size_t i = 0; i < values.count; ++i) flags[i] = predicate.accepts(values[i]);
  }
}

}  // namespace

void RowBits::set(uint64_t firstRow, Bytes flags) {
  checkLimit("rows in a row group that a condition is evaluated on", firstRow + flags.size(), kMaxRowsInGroup);
  words_.resize(std::max(words_.size(), static_cast<size_t>((firstRow + flags.size() + 63) / 64)));
  for (size_t i = 0; i < flags.size();) {
    const uint64_t row = firstRow + i;
    const bool eight = row % 8 == 0 && i + 8 <= flags.size();
    // The multiplication gathers the low bits of eight bytes into the top one.
    const uint64_t bits = eight ? load<uint64_t>(&flags[i]) * 0x0102040810204080 >> 56 : flags[i];
    words_[static_cast<size_t>(row / 64)] |= bits << row % 64;
    i += eight ? 8 : 1;
  }
}

void RowBits::intersect(const RowBits& other) {
  words_.resize(std::min(words_.size(), other.words_.size()));
  for (size_t i = 0; i < words_.size(); ++i) words_[i] &= other.words_[i];
}

void RowBits::unite(const RowBits& other) {
  words_.resize(std::max(words_.size(), other.words_.size()));
  for (size_t i = 0; i < other.words_.size(); ++i) words_[i] |= other.words_[i];
}

uint64_t RowBits::count() const {
  uint64_t rows = 0;
  for (const uint64_t word : words_) rows += static_cast<uint64_t>(std::popcount(word));
  return rows;
}

std::optional<uint64_t> RowBits::firstIn(Span rows) const {
  for (uint64_t row = rows.start; row < rows.end && row / 64 < words_.size(); row = (row | 63) + 1) {
    const uint64_t word = words_[static_cast<size_t>(row / 64)] >> row % 64;
    if (word == 0) continue;
    row += static_cast<uint64_t>(std::countr_zero(word));
    return row < rows.end ? std::optional(row) : std::nullopt;
  }
  return std::nullopt;
}

void RowMatcher::add(const SchemaNode& column, uint64_t firstRow, const DecodedPage& page) {
  const Batch& values = page.values;
  uint8_t* flags = flags_.reserve(page.slots);
  for (size_t at = 0; at < leaves_.size(); ++at) {
    const Predicate& predicate = condition_.predicates[at];
    if (predicate.column != &column) continue;
    Leaf& leaf = leaves_[at];
    if (values.indices != nullptr && page.dictionary && values.count > 0) {
      if (leaf.entries.empty()) {
        leaf.entries.resize(page.dictionary->values.count);
        matchValues(predicate, page.dictionary->values, leaf.entries.data());
      }
      for (size_t i = 0; i < values.count; ++i) flags[i] = leaf.entries[values.indices[i]];
    } else {
      matchValues(predicate, values, flags);
    }
    // From the back, so that the flags can spread over the nulls in place.
    for (size_t slot = page.slots, value = values.count; slot > value;) {
      --slot;
      flags[slot] = page.definition.data[slot] == column.maxDefinition ? flags[--value] : predicate.acceptsNull;
    }
    leaf.rows.set(firstRow, {flags, page.slots});
  }
}

RowBits RowMatcher::matches() const {
  return condition_.combine([&](uint32_t predicate) { return leaves_[predicate].rows; }, condition_.root);
}

}  // namespace underlay
