#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <set>

#include "encoding/random_pages.hpp"
#include "encoding/recorded_parts.hpp"
#include "encoding/unpack.hpp"

namespace underlay::testing {
namespace {

using enum Encoding;

Observed<Values> decode(Page page, Bytes bytes) {
  Batch dictionary;
  Cursor entries(page.entries);
  NullObserver quiet;
  decodeValues({Plain, page.section.type, page.section.typeLength, page.entryCount}, entries, dictionary, quiet);
  page.section.dictionary = &dictionary;
  return valuesOf(page.section, bytes);
}

Values joinPrefixes(const RecordedParts& recorded, size_t count) {
  const Numbers prefixes = recorded.sums(Holds::PrefixLength, Holds::PrefixLength);
  Values values = recorded.strings(Holds::Suffix, count);
  for (size_t i = 1; i < count; ++i) values[i].insert(0, values[i - 1], 0, prefixes.at(i));
  return values;
}

bool lengthsMeasure(const RecordedParts& recorded, Holds holds, size_t count) {
  return std::ranges::equal(recorded.sums(Holds::Length, Holds::Length), recorded.strings(holds, count), {}, {},
                            [](const std::string& value) { return value.size(); });
}

/// Every value has packed bits, and an exception has its own bytes as well.
bool alpPartsHold(const Page& page, const RecordedParts& recorded) {
  const auto isItsOwn = [](const std::string& whole, const std::string& value) {
    return whole.empty() || whole == value;
  };
  return recorded.numbers(Holds::Delta).size() == page.values.size() &&
         std::ranges::equal(recorded.strings(Holds::Value, page.values.size()), page.values, isItsOwn);
}

bool partsHoldTheValues(const Page& page, const RecordedParts& recorded) {
  const size_t count = page.values.size();
  if (page.section.encoding == RleDictionary) return recorded.numbers(Holds::Index) == page.indices;
  if (page.section.type == PhysicalType::Boolean) return fixedValues(recorded.numbers(Holds::Value), 1) == page.values;
  switch (page.section.encoding) {
    case DeltaBinaryPacked:
      return fixedValues(recorded.sums(Holds::Value, Holds::Delta), widthOf(page.section)) == page.values;
    case DeltaLengthByteArray:
      return lengthsMeasure(recorded, Holds::Value, count) && recorded.strings(Holds::Value, count) == page.values;
    case DeltaByteArray:
      return lengthsMeasure(recorded, Holds::Suffix, count) && joinPrefixes(recorded, count) == page.values;
    case Alp: return alpPartsHold(page, recorded);
    default: return recorded.strings(Holds::Value, count) == page.values;
  }
}

template <class T>
void checkUnpacking(Random& random) {
  for (unsigned bits = 0; bits <= 8 * sizeof(T); ++bits) {
    for (const size_t count : {0, 1, 7, 8, 9, 31, 64, 200}) {
      Numbers items(count);
      for (uint64_t& item : items) item = random.bits(bits);
      const ByteString bytes = Writer().packed(items, bits).raw(random.string(random.below(2) * size_t{20})).bytes;
      Buffer buffer;
      unpackBits(ByteString(bytes), bits, count, buffer.reserve<T>(count));
      CAPTURE(bits, count);
      REQUIRE(std::ranges::equal(std::span(buffer.data<T>(), count), items));
    }
  }
}

}  // namespace

TEST_CASE("every width unpacks") {
  Random random(1);
  checkUnpacking<uint8_t>(random);
  checkUnpacking<uint32_t>(random);
  checkUnpacking<uint64_t>(random);
}

TEST_CASE("values come back, their parts name their bits, and damage is met alike by both observers") {
  const std::set<std::string> codes{"no fault",   "too-few-values",       "bad-dictionary-index",
                                    "over-limit", "unsupported-encoding", "bad-encoding"};
  const auto encoding = GENERATE(Plain, RleDictionary, Rle, DeltaBinaryPacked, DeltaLengthByteArray, DeltaByteArray,
                                 ByteStreamSplit, Alp);
  const auto types = typesOf(encoding);
  int refused = 0;
  for (uint32_t seed = 0; seed < 80; ++seed) {
    CAPTURE(encoding, seed);
    Random random(seed);
    const Page page = randomPage(encoding, types[seed % types.size()], random);
    const auto observed = decode(page, page.bytes);
    REQUIRE(observed.code() == "no fault");
    REQUIRE((observed.result == page.values));
    REQUIRE(observed.end() == kBase + page.bytes.size());
    REQUIRE(partsHoldTheValues(page, RecordedParts(observed.parts, page.bytes)));
    for (int round = 0; round < 4; ++round) {
      const auto damaged = decode(page, random.damaged(page.bytes));
      REQUIRE(codes.contains(damaged.code()));
      refused += damaged.fault ? 1 : 0;
    }
    // Only padding can go missing unnoticed.
    const auto cut = decode(page, Bytes(page.bytes).first(page.bytes.size() / 2));
    REQUIRE((cut.fault ? cut.code() == "too-few-values" : cut.result == page.values));
  }
  CHECK(refused > 40);
}

TEST_CASE("levels come back, and their parts name their bits") {
  for (uint32_t seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const auto maxLevel = static_cast<uint8_t>(std::max<uint64_t>(1, random.bits(random.below(9))));
    const LevelSection section{seed % 3 == 0 ? BitPacked : Rle, maxLevel, randomCount(random), seed % 2 == 0};
    const Numbers levels = randomItems(random, section.count, maxLevel + 1);
    const auto bits = static_cast<unsigned>(std::bit_width(maxLevel));
    ByteString bytes =
        section.encoding == Rle ? Writer().runs(levels, bits, random).bytes : Writer().packed(levels, bits, true).bytes;
    if (section.encoding == Rle && section.lengthPrefixed) bytes = Writer().prefixed(bytes).bytes;
    const auto observed = levelsOf(section, bytes);
    REQUIRE(observed.code() == "no fault");
    REQUIRE(std::ranges::equal(observed.result, levels));
    REQUIRE(observed.end() == kBase + bytes.size());
    REQUIRE((RecordedParts(observed.parts, bytes).numbers(Holds::Level) == levels));
    const std::string code = levelsOf(section, random.damaged(bytes)).code();
    REQUIRE(std::set<std::string>{"no fault", "bad-level", "too-few-values", "bad-encoding"}.contains(code));
  }
}

TEST_CASE("an encoding is refused for the types that it is not for") {
  for (const Encoding encoding :
       {Rle, BitPacked, DeltaBinaryPacked, DeltaLengthByteArray, DeltaByteArray, ByteStreamSplit, Alp}) {
    for (const PhysicalType type : typesOf(Plain)) {
      CAPTURE(encoding, type);
      const bool suits = std::ranges::contains(typesOf(encoding), type);
      CHECK(valuesOf({encoding, type, 4, 0}, {}).code() == (suits ? "no fault" : "bad-encoding"));
    }
  }
  CHECK(valuesOf({static_cast<Encoding>(11), PhysicalType::Int32, 0, 1}, {}).code() == "unsupported-encoding");
  CHECK(levelsOf({Plain, 1, 1}, fromHex("00")).code() == "bad-encoding");
}

}  // namespace underlay::testing
