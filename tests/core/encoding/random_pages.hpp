#pragma once

#include "encoding/encoders.hpp"

// Random pages in each encoding, with the values that went into them.
namespace underlay::testing {

struct Page {
  ValueSection section;
  Values values;
  ByteString bytes;
  /// For dictionary encoding: the PLAIN entries, and each value's index.
  ByteString entries = {};
  uint32_t entryCount = 0;
  Numbers indices = {};
};

inline uint32_t randomCount(Random& random) { return random.below(random.below(3) == 0 ? 20 : 1000); }

/// Items often repeat, so that run-length encoding has runs to find.
inline Numbers randomItems(Random& random, uint32_t count, uint64_t bound) {
  Numbers items;
  while (items.size() < count) {
    const size_t repeats = random.below(8) == 0 ? 1 + random.below(100) : 1;
    items.resize(std::min<size_t>(count, items.size() + repeats), random.below(bound));
  }
  return items;
}

inline uint32_t widthOf(const ValueSection& section) {
  return std::array{1U, 4U, 8U, 12U, 4U, 8U, 0U, section.typeLength}.at(static_cast<size_t>(section.type));
}

/// Neighbours often share a prefix.
inline Values randomValues(Random& random, const ValueSection& section, uint32_t count) {
  if (section.type == PhysicalType::Boolean) return fixedValues(randomItems(random, count, 2), 1);
  Values values;
  std::string value;
  while (values.size() < count) {
    const uint32_t size = widthOf(section) > 0 ? widthOf(section) : random.below(random.below(50) == 0 ? 400 : 40);
    value = value.substr(0, random.below(size + 1));
    value += random.string(size - value.size());
    values.push_back(value);
  }
  return values;
}

inline ByteString plainBytes(const Values& values, PhysicalType type) {
  if (type != PhysicalType::Boolean) return Writer().plain(values, type == PhysicalType::ByteArray).bytes;
  Numbers bits;
  for (const std::string& value : values) bits.push_back(value[0]);
  return Writer().packed(bits, 1).bytes;
}

template <class Real>
void writeAlp(Page& page, Random& random) {
  std::vector<Real> reals;
  const unsigned bits = random.below(8 * sizeof(Real) - 1);
  for (std::string& value : page.values) {
    const Real decimal = (static_cast<Real>(random.bits(bits)) - 1000) / 100;
    reals.push_back(random.below(10) == 0 ? load<Real>(asBytes(value).data()) : decimal);
    value = Writer::bytesOf(reals.back());
  }
  page.bytes = Writer().alp(reals, random).bytes;
}

inline void writeDictionary(Page& page, Random& random) {
  const Values entries = randomValues(random, page.section, 1 + random.below(1 + random.below(255)));
  page.entries = plainBytes(entries, page.section.type);
  page.entryCount = static_cast<uint32_t>(entries.size());
  page.indices = randomItems(random, page.section.count, entries.size());
  for (size_t i = 0; i < page.indices.size(); ++i) page.values[i] = entries[page.indices[i]];
  const auto least = static_cast<unsigned>(std::bit_width(entries.size() - 1));
  const unsigned bits = random.below(2) == 0 ? least : least + random.below(33 - least);
  page.bytes = Writer().fixed(bits, 1).runs(page.indices, bits, random).bytes;
}

inline Page randomPage(Encoding encoding, PhysicalType type, Random& random) {
  Page page{.section = {encoding, type, 1 + random.below(20), randomCount(random)}};
  const uint32_t width = widthOf(page.section);
  page.values = randomValues(random, page.section, page.section.count);
  if (encoding == Encoding::Plain) page.bytes = plainBytes(page.values, type);
  if (encoding == Encoding::DeltaLengthByteArray) page.bytes = Writer().deltaLengths(page.values, random).bytes;
  if (encoding == Encoding::DeltaByteArray) page.bytes = Writer().deltaArrays(page.values, random).bytes;
  if (encoding == Encoding::ByteStreamSplit) page.bytes = Writer().streams(page.values, width).bytes;
  if (encoding == Encoding::Alp) (type == PhysicalType::Float ? writeAlp<float> : writeAlp<double>)(page, random);
  if (usesDictionary(encoding)) writeDictionary(page, random);
  if (encoding == Encoding::Rle) {
    const Numbers booleans = randomItems(random, page.section.count, 2);
    page.values = fixedValues(booleans, 1);
    page.bytes = Writer().prefixed(Writer().runs(booleans, 1, random).bytes).bytes;
  }
  if (encoding == Encoding::DeltaBinaryPacked) {
    Numbers numbers(page.section.count);
    const unsigned bits = random.below(8 * width + 1);
    uint64_t number = random.bits(64);
    for (uint64_t& item : numbers) item = number += random.bits(bits) - 3;
    page.values = fixedValues(numbers, width);
    page.bytes = Writer().deltas(numbers, 8 * width, random).bytes;
  }
  return page;
}

/// The specification's table of which encoding takes which type.
inline std::vector<PhysicalType> typesOf(Encoding encoding) {
  using enum PhysicalType;
  switch (encoding) {
    case Encoding::Rle: return {Boolean};
    case Encoding::BitPacked: return {};
    case Encoding::DeltaBinaryPacked: return {Int32, Int64};
    case Encoding::DeltaLengthByteArray: return {ByteArray};
    case Encoding::DeltaByteArray: return {ByteArray, FixedLenByteArray};
    case Encoding::ByteStreamSplit: return {Int32, Int64, Float, Double, FixedLenByteArray};
    case Encoding::Alp: return {Float, Double};
    default: return {Boolean, Int32, Int64, Int96, Float, Double, ByteArray, FixedLenByteArray};
  }
}

}  // namespace underlay::testing
