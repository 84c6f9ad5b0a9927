// Compiled for speed: it runs for every value.
#include "analysis/check/value_scans.hpp"

#include "bytes/utf8.hpp"
#include "bytes/wide.hpp"
#include "codec/checksum.hpp"
#include "format/bloom_filter.hpp"
#include "values/extremes.hpp"

namespace underlay::check {
namespace {

bool isAscii(Bytes bytes) {
  Wide<uint64_t> seen{};
  size_t at = 0;
  for (; at + kWideStep <= bytes.size(); at += kWideStep) seen |= load<Wide<uint64_t>>(bytes.data() + at);
  uint64_t bits = seen[0] | seen[1];
  for (; at < bytes.size(); ++at) bits |= bytes[at];
  return (bits & 0x8080808080808080ULL) == 0;
}

bool admitsHash(Bytes bitset, uint64_t hash) {
  const BloomProbe probe(hash, bitset.size() / kBloomBlockBytes);
  return probe.mayBeIn(bitset.data() + probe.block * kBloomBlockBytes);
}

}  // namespace

const Batch& UsedEntries::of(const DecodedPage& page) {
  const Batch& values = page.values;
  if (values.count == 0 || values.indices == nullptr || !page.dictionary) return values;
  const Batch& entries = page.dictionary->values;
  lastUse_.resize(entries.count);
  uint32_t* lastUse = lastUse_.data();
  const uint32_t now = ++pages_;
  // Each value is written, and kept only if it is new: there is no branch to mispredict.
  auto* distinct = used_.indexStorage.reserve<uint32_t>(std::min(values.count, entries.count) + 1);
  uint32_t count = 0;
  for (const uint32_t entry : std::span(values.indices, values.count)) {
    distinct[count] = entry;
    count += lastUse[entry] != now ? 1 : 0;
    lastUse[entry] = now;
  }
  auto* views = used_.viewStorage.reserve<ByteView>(count);
  for (uint32_t i = 0; i < count; ++i) {
    const Bytes entry = entries[distinct[i]];
    views[i] = {entry.data(), static_cast<uint32_t>(entry.size())};
  }
  used_.count = count;
  used_.arrays = views;
  return used_;
}

ComputedStatistics computeStatistics(const SchemaNode& column, Order order, const DecodedPage& page,
                                     UsedEntries& used) {
  // Numbers are quicker to compare than to pick out, and every NaN must be counted.
  const bool comparesBytes = order == Order::Lexical || order == Order::Decimal;
  const Extremes extremes = extremesOf(order, comparesBytes ? used.of(page) : page.values);
  ComputedStatistics computed{page.slots,    page.values.count, page.slots - page.values.count,
                              extremes.nans, extremes.min,      extremes.max};
  if (column.maxRepetition > 0 && computed.fewestNulls > 0) {
    const uint8_t* levels = page.definition.data;
    const bool canBeNull = column.repetition == Repetition::Optional;
    computed.fewestNulls = canBeNull ? std::count(levels, levels + page.slots, column.maxDefinition - 1) : 0;
  }
  return computed;
}

std::optional<Bytes> firstInvalidUtf8(const Batch& values, bool plain) {
  if (values.count == 0) return std::nullopt;
  const std::span<const ByteView> views(values.arrays, values.count);
  // The lengths between short values are ASCII too, so most pages pass in one sweep.
  if (plain && isAscii({views.front().data, views.back().data + views.back().size})) return std::nullopt;
  for (const ByteView& view : views) {
    if (validUtf8Prefix(view.bytes()) < view.size) return view.bytes();
  }
  return std::nullopt;
}

bool bloomAdmits(Bytes bitset, Bytes value) { return admitsHash(bitset, xxHash64(value)); }

std::optional<Bytes> firstBloomMiss(Bytes bitset, Order order, const Batch& values) {
  // Probes that follow one another, with no hashing between, wait for memory together.
  std::array<uint64_t, 256> hashes{};
  for (uint32_t first = 0; first < values.count; first += hashes.size()) {
    const uint32_t count = std::min<uint32_t>(hashes.size(), values.count - first);
    for (uint32_t i = 0; i < count; ++i) hashes[i] = xxHash64(values[first + i]);
    for (uint32_t i = 0; i < count; ++i) {
      if (!admitsHash(bitset, hashes[i]) && !isNan(order, values[first + i])) return values[first + i];
    }
  }
  return std::nullopt;
}

uint32_t rowsThrough(const DecodedPage& page, uint8_t maxDefinition, Bytes value) {
  uint32_t rows = 0;
  for (uint32_t slot = 0, next = 0; slot < page.slots; ++slot) {
    if (page.repetition.data == nullptr || page.repetition.data[slot] == 0) ++rows;
    const bool present = page.definition.data == nullptr || page.definition.data[slot] == maxDefinition;
    if (present && asText(page.values[next++]) == asText(value)) break;
  }
  return rows;
}

}  // namespace underlay::check
