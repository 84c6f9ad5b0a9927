// Compiled for speed: every sampled value passes through each encoder.
#include "trial/encoders.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace underlay::trial {
namespace {

void putVarint(uint64_t number, Encoded& out) {
  for (; number >= 0x80; number >>= 7) out.push_back(static_cast<uint8_t>(number | 0x80));
  out.push_back(static_cast<uint8_t>(number));
}

void putZigzag(int64_t number, Encoded& out) {
  putVarint(static_cast<uint64_t>(number) << 1 ^ static_cast<uint64_t>(number >> 63), out);
}

void putFixed(uint64_t number, size_t width, Encoded& out) {
  for (size_t at = 0; at < width; ++at) out.push_back(static_cast<uint8_t>(number >> (8 * at)));
}

void putBytes(Bytes bytes, Encoded& out) { out.insert(out.end(), bytes.begin(), bytes.end()); }

/// Packs `slots` numbers, a multiple of 8, of which those past the end of `numbers` are 0.
template <class Number>
void putPacked(std::span<const Number> numbers, size_t slots, unsigned bits, Encoded& out) {
  const size_t start = out.size();
  const size_t end = start + slots / 8 * bits;
  out.resize(end + 9);
  size_t bit = 0;
  for (const uint64_t number : numbers) {
    uint8_t* to = &out[start + bit / 8];
    const uint64_t word = *to | number << (bit % 8);
    std::memcpy(to, &word, sizeof word);
    if (bits + bit % 8 > 64) to[8] = static_cast<uint8_t>(number >> (64 - bit % 8));
    bit += bits;
  }
  out.resize(end);
}

void putDeltas(std::span<const int64_t> numbers, bool isWide, const Dialect& dialect, Encoded& out) {
  const size_t block = isWide ? dialect.deltaBlock : dialect.narrowDeltaBlock;
  const size_t miniblock = block / dialect.miniblocks;
  for (const uint64_t field : {uint64_t{block}, uint64_t{dialect.miniblocks}, uint64_t{numbers.size()}})
    putVarint(field, out);
  putZigzag(numbers.empty() ? 0 : numbers[0], out);
  std::vector<uint64_t> steps;
  for (size_t first = 1; first < numbers.size(); first += block) {
    steps.resize(std::min(block, numbers.size() - first));
    int64_t least = INT64_MAX;
    for (size_t at = 0; at < steps.size(); ++at) {
      const uint64_t step = static_cast<uint64_t>(numbers[first + at]) - static_cast<uint64_t>(numbers[first + at - 1]);
      const int64_t wrapped = isWide ? static_cast<int64_t>(step) : static_cast<int32_t>(step);
      steps[at] = static_cast<uint64_t>(wrapped);
      least = std::min(least, wrapped);
    }
    putZigzag(least, out);
    const size_t widths = out.size();
    out.resize(widths + dialect.miniblocks);
    for (size_t from = 0; from < steps.size(); from += miniblock) {
      const auto some = std::span(steps).subspan(from, std::min(miniblock, steps.size() - from));
      uint64_t all = 0;
      for (uint64_t& step : some) all |= step -= static_cast<uint64_t>(least);
      const auto bits = static_cast<uint8_t>(std::bit_width(all));
      out[widths + from / miniblock] = bits;
      putPacked<uint64_t>(some, miniblock, bits, out);
    }
  }
}

void putPlain(PhysicalType type, std::span<const Bytes> values, Encoded& out) {
  if (type == PhysicalType::Boolean) {
    std::vector<uint32_t> bits;
    for (const Bytes value : values) bits.push_back(value[0]);
    return putPacked<uint32_t>(bits, (bits.size() + 7) / 8 * 8, 1, out);
  }
  for (const Bytes value : values) {
    if (type == PhysicalType::ByteArray) putFixed(value.size(), 4, out);
    putBytes(value, out);
  }
}

void putStreams(std::span<const Bytes> values, Encoded& out) {
  if (values.empty()) return;
  const size_t start = out.size();
  const size_t width = values[0].size();
  out.resize(start + width * values.size());
  for (size_t at = 0; at < values.size(); ++at) {
    for (size_t stream = 0; stream < width; ++stream) out[start + stream * values.size() + at] = values[at][stream];
  }
}

void putWithLengths(std::span<const Bytes> values, const Dialect& dialect, Encoded& out) {
  std::vector<int64_t> lengths;
  for (const Bytes value : values) lengths.push_back(static_cast<int64_t>(value.size()));
  putDeltas(lengths, false, dialect, out);
  for (const Bytes value : values) putBytes(value, out);
}

void putWithPrefixes(std::span<const Bytes> values, const Dialect& dialect, Encoded& out) {
  std::vector<int64_t> prefixes;
  std::vector<Bytes> suffixes;
  Bytes previous;
  for (const Bytes value : values) {
    prefixes.push_back(std::ranges::mismatch(value, previous).in1 - value.begin());
    suffixes.push_back(value.subspan(static_cast<size_t>(prefixes.back())));
    previous = value;
  }
  putDeltas(prefixes, false, dialect, out);
  putWithLengths(suffixes, dialect, out);
}

}  // namespace

void encodeHybrid(std::span<const uint32_t> numbers, unsigned bits, const Dialect& dialect, Encoded& out) {
  size_t packedFrom = 0;
  const auto flushPacked = [&](size_t end) {
    if (end == packedFrom) return;
    const size_t groups = (end - packedFrom + 7) / 8;
    putVarint(groups << 1 | 1, out);
    putPacked(numbers.subspan(packedFrom, end - packedFrom), groups * 8, bits, out);
    packedFrom = end;
  };
  for (size_t at = 0; at < numbers.size();) {
    size_t end = at + 1;
    while (end < numbers.size() && numbers[end] == numbers[at]) ++end;
    if (end - at >= dialect.shortestRun) {
      flushPacked(at);
      putVarint((end - at) << 1, out);
      putFixed(numbers[at], (bits + 7) / 8, out);
      packedFrom = at = end;
    } else {
      at = std::min<size_t>(at + dialect.packedStep, numbers.size());
      if (at - packedFrom >= dialect.longestPacked) flushPacked(at);
    }
  }
  flushPacked(numbers.size());
}

void encodeLevels(std::span<const uint32_t> levels, uint8_t maxLevel, const Dialect& dialect, Encoded& out) {
  if (maxLevel == 0) return;
  Encoded runs;
  encodeHybrid(levels, static_cast<unsigned>(std::bit_width(maxLevel)), dialect, runs);
  putFixed(runs.size(), 4, out);
  putBytes(runs, out);
}

void encodeValues(Encoding encoding, PhysicalType type, std::span<const Bytes> values, const Dialect& dialect,
                  Encoded& out) {
  switch (encoding) {
    case Encoding::ByteStreamSplit: return putStreams(values, out);
    case Encoding::DeltaLengthByteArray: return putWithLengths(values, dialect, out);
    case Encoding::DeltaByteArray: return putWithPrefixes(values, dialect, out);
    case Encoding::DeltaBinaryPacked: {
      const bool isWide = type == PhysicalType::Int64;
      std::vector<int64_t> numbers;
      for (const Bytes value : values)
        numbers.push_back(isWide ? load<int64_t>(value.data()) : load<int32_t>(value.data()));
      return putDeltas(numbers, isWide, dialect, out);
    }
    default: return putPlain(type, values, out);
  }
}

}  // namespace underlay::trial
