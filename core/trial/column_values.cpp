// Compiled for speed: it hashes and sorts millions of values.
#include "trial/column_values.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "codec/checksum.hpp"
#include "values/order.hpp"

namespace underlay::trial {
namespace {

uint32_t quickHash(Bytes value) {
  if (value.size() != 8 && value.size() != 4) return static_cast<uint32_t>(xxHash64(value));
  constexpr uint64_t kGolden = 0x9e3779b97f4a7c15;
  const uint64_t mixed = (value.size() == 8 ? load<uint64_t>(value.data()) : load<uint32_t>(value.data())) * kGolden;
  return static_cast<uint32_t>((mixed ^ mixed >> 32) * kGolden >> 32);
}

/// A number that never contradicts the order of the values, and for most types decides it.
uint64_t sortKey(Order order, Bytes value) {
  constexpr uint64_t kSign = 1ULL << 63;
  if (isFloating(order)) {
    if (isNan(order, value)) return UINT64_MAX;
    const auto bits = std::bit_cast<uint64_t>(floatingValue(order, value) + 0.0);
    return (bits & kSign) != 0 ? ~bits : bits | kSign;
  }
  switch (order) {
    case Order::Int32: return static_cast<uint64_t>(int64_t{load<int32_t>(value.data())}) ^ kSign;
    case Order::Int64: return load<uint64_t>(value.data()) ^ kSign;
    case Order::UInt32: return load<uint32_t>(value.data());
    case Order::UInt64: return load<uint64_t>(value.data());
    case Order::Lexical: {
      uint64_t key = 0;
      for (size_t at = 0; at < 8; ++at) key = key << 8 | (at < value.size() ? value[at] : 0);
      return key;
    }
    default: return 0;
  }
}

}  // namespace

uint32_t DistinctValues::idOf(Bytes value) {
  if (2 * starts_.size() > table_.size()) {
    const std::vector<Slot> old = std::exchange(table_, std::vector<Slot>(std::max<size_t>(4 * table_.size(), 256)));
    for (const Slot slot : old) {
      if (slot.number == 0) continue;
      size_t at = slot.hash & (table_.size() - 1);
      while (table_[at].number != 0) at = (at + 1) & (table_.size() - 1);
      table_[at] = slot;
    }
  }
  const uint32_t hash = quickHash(value);
  size_t at = hash & (table_.size() - 1);
  for (; table_[at].number != 0; at = (at + 1) & (table_.size() - 1)) {
    if (table_[at].hash == hash && std::ranges::equal((*this)[table_[at].number - 1], value))
      return table_[at].number - 1;
  }
  bytes_.insert(bytes_.end(), value.begin(), value.end());
  starts_.push_back(static_cast<uint32_t>(bytes_.size()));
  table_[at] = {hash, count()};
  return count() - 1;
}

void ColumnValues::append(const DecodedPage& page, uint32_t from, uint32_t to, std::vector<uint32_t>& dictionaryIds) {
  const uint8_t* definition = page.definition.data;
  const uint8_t* repetition = page.repetition.data;
  const uint8_t present = column->maxDefinition;
  auto value = definition == nullptr ? from : static_cast<uint32_t>(std::count(definition, definition + from, present));
  if (definition != nullptr) definitions.insert(definitions.end(), definition + from, definition + to);
  if (repetition != nullptr) repetitions.insert(repetitions.end(), repetition + from, repetition + to);
  const uint32_t* indices = page.values.indices;
  for (uint32_t at = from; at < to; ++at) {
    if (repetition == nullptr || repetition[at] == 0) {
      if (repetition != nullptr) rowStarts.push_back(static_cast<uint32_t>(ids.size()));
      ++rows;
    }
    if (definition != nullptr && definition[at] != present) {
      ids.push_back(kNull);
    } else if (indices == nullptr) {
      ids.push_back(distinct.idOf(page.values[value++]));
    } else {
      if (indices[value] >= dictionaryIds.size()) dictionaryIds.resize(size_t{indices[value]} + 1, kNull);
      uint32_t& id = dictionaryIds[indices[value]];
      if (id == kNull) id = distinct.idOf(page.values[value]);
      ids.push_back(id);
      ++value;
    }
  }
}

std::optional<ColumnValues> ColumnValues::converted(PhysicalType to,
                                                    bool (*convert)(Bytes, std::vector<uint8_t>&)) const {
  ColumnValues other{column, to};
  std::vector<uint32_t> newIds;
  std::vector<uint8_t> value;
  for (uint32_t id = 0; id < distinct.count(); ++id) {
    value.clear();
    if (!convert(distinct[id], value)) return std::nullopt;
    newIds.push_back(other.distinct.idOf(value));
  }
  other.ids.reserve(ids.size());
  for (const uint32_t id : ids) other.ids.push_back(id == kNull ? id : newIds[id]);
  other.definitions = definitions;
  other.repetitions = repetitions;
  other.rowStarts = rowStarts;
  other.rows = rows;
  return other;
}

std::vector<uint32_t> idsByValue(const ColumnValues& values) {
  struct Keyed {
    uint64_t key;
    uint32_t id;
  };
  const Order order = orderOf(*values.column);
  std::vector<Keyed> keyed(values.distinct.count());
  for (uint32_t id = 0; id < keyed.size(); ++id) keyed[id] = {sortKey(order, values.distinct[id]), id};
  std::sort(keyed.begin(), keyed.end(), [&](const Keyed& a, const Keyed& b) {
    return a.key != b.key ? a.key < b.key : compare(order, values.distinct[a.id], values.distinct[b.id]) < 0;
  });
  std::vector<uint32_t> ids;
  ids.reserve(keyed.size());
  for (const Keyed& each : keyed) ids.push_back(each.id);
  return ids;
}

RowOrder sortedRows(const ColumnValues& values, const std::vector<uint32_t>& idsByValue) {
  const uint32_t nulls = values.distinct.count();
  std::vector<uint32_t> places(size_t{nulls} + 1);
  for (const uint32_t id : values.ids) ++places[std::min(id, nulls)];
  uint32_t next = 0;
  for (const uint32_t id : idsByValue) next += std::exchange(places[id], next);
  places[nulls] = next;
  RowOrder order(values.rows);
  for (uint32_t row = 0; row < values.rows; ++row) order[places[std::min(values.ids[row], nulls)]++] = row;
  return order;
}

}  // namespace underlay::trial
