#include <catch2/catch_test_macros.hpp>

#include "encoding/encoders.hpp"
#include "support/faults.hpp"

namespace underlay::testing {
namespace {

using enum Encoding;
using enum PhysicalType;

ByteString withText(const char* digits, std::string_view text) { return Writer{fromHex(digits)}.raw(text).bytes; }

template <class Result>
bool failsAt(const Observed<Result>& observed, Code code, uint64_t start, uint64_t end) {
  UNSCOPED_INFO(observed.code() << ": " << (observed.fault ? observed.fault->message : ""));
  return observed.fault && observed.fault->code == code && observed.fault->span == Span{kBase + start, kBase + end};
}

Observed<Values> lookedUp(const char* digits, uint32_t count, uint32_t entries = 3) {
  Batch dictionary;
  dictionary.count = entries;
  dictionary.width = 2;
  dictionary.fixed = asBytes("DEFRSE").data();
  return valuesOf({RleDictionary, FixedLenByteArray, 2, count, &dictionary}, fromHex(digits));
}

/// The worked example of AlpEncoding.md.
ByteString alpExample() {
  Writer page{fromHex("00 00 0a 04000000  04000000  04 03 0100")};
  page.fixed(3335, 8).fixed(15, 1).packed({11665, 11665, 21665, 0}, 15).fixed(1, 2).fixed(0x7ff0000000000123, 8);
  return page.bytes;
}

}  // namespace

TEST_CASE("the specification's examples of bit packing") {
  const ByteString levels{0, 1, 2, 3, 4, 5, 6, 7};
  CHECK(levelsOf({Rle, 7, 8}, ByteString{3, 0b10001000, 0b11000110, 0b11111010}).result == levels);
  CHECK(levelsOf({BitPacked, 7, 8}, ByteString{0b00000101, 0b00111001, 0b01110111}).result == levels);
}

TEST_CASE("the specification's examples of delta encodings") {
  CHECK(valuesOf({DeltaBinaryPacked, Int32, 0, 5}, fromHex("08 01 05 02  02 00")).result ==
        fixedValues({1, 2, 3, 4, 5}, 4));
  CHECK(valuesOf({DeltaBinaryPacked, Int64, 0, 8}, fromHex("08 01 08 0e  03 02 c03f")).result ==
        fixedValues({7, 5, 3, 1, 2, 3, 4, 5}, 8));
  CHECK(valuesOf({DeltaLengthByteArray, ByteArray, 0, 4}, withText("08 01 04 0a  00 01 02", "HelloWorldFoobarABCDEF"))
            .result == Values{"Hello", "World", "Foobar", "ABCDEF"});
  CHECK(valuesOf({DeltaByteArray, ByteArray, 0, 4},
                 withText("08 01 04 00  03 03 440100   08 01 04 08  03 03 700000", "axislebabbleyhood"))
            .result == Values{"axis", "axle", "babble", "babyhood"});
}

TEST_CASE("the specification's example of byte streams") {
  CHECK(valuesOf({ByteStreamSplit, Float, 0, 3}, fromHex("AA 00 A3 BB 11 B4 CC 22 C5 DD 33 D6")).result ==
        fixedValues({0xddccbbaa, 0x33221100, 0xd6c5b4a3}, 4));
}

TEST_CASE("the specification's example of ALP, whose NaN keeps its bits") {
  REQUIRE(alpExample().size() == 7 + 4 + 31);
  CHECK(valuesOf({Alp, Double, 0, 4}, alpExample()).result == Values{Writer::bytesOf(1500.0),
                                                                     littleEndian(0x7ff0000000000123, 8),
                                                                     Writer::bytesOf(2500.0), Writer::bytesOf(333.5)});
}

TEST_CASE("each ALP field out of range is pinned to its bytes") {
  const auto changed = [](size_t at, uint8_t value) {
    ByteString bytes = alpExample();
    bytes[at] = value;
    return valuesOf({Alp, Double, 0, 4}, bytes);
  };
  CHECK(failsAt(changed(0, 1), "unsupported-encoding", 0, 1));
  CHECK(failsAt(changed(2, 16), "bad-encoding", 2, 3));
  CHECK(failsAt(changed(3, 3), "too-few-values", 3, 7));
  CHECK(failsAt(changed(7, 5), "bad-encoding", 7, 11));
  CHECK(failsAt(changed(11, 19), "bad-encoding", 11, 12));
  CHECK(failsAt(changed(12, 5), "bad-encoding", 12, 13));
  CHECK(failsAt(changed(23, 65), "bad-encoding", 23, 24));
  CHECK(failsAt(changed(32, 4), "bad-encoding", 32, 34));
}

TEST_CASE("what real writers leave out or add is accepted") {
  SECTION("a last run or miniblock without its padding") {
    CHECK(levelsOf({Rle, 7, 2}, fromHex("05 08")).result == ByteString{0, 1});
    CHECK(valuesOf({DeltaBinaryPacked, Int32, 0, 3}, fromHex("8001 04 03 00  00 08ffffff 0507")).result ==
          fixedValues({0, 5, 12}, 4));
  }
  SECTION("spare bytes after the levels' last run") {
    CHECK(levelsOf({Rle, 1, 2, true}, fromHex("04000000 0401 ffff  2a")).end() == kBase + 8);
  }
  SECTION("indices of no bits, with runs or without") {
    for (const char* page : {"00 04", "00 03", "00"}) CHECK(lookedUp(page, 2).result == Values{"DE", "DE"});
  }
  SECTION("a page of nulls with no dictionary") {
    CHECK(valuesOf({RleDictionary, ByteArray}, {}).code() == "no fault");
    CHECK(valuesOf({RleDictionary, ByteArray}, fromHex("ff")).code() == "no fault");
  }
  SECTION("INT32 deltas of 33 bits") {
    const Writer page = Writer()
                            .varint(128)
                            .varint(4)
                            .varint(3)
                            .zigzag(INT32_MAX)
                            .zigzag(-0xffffffffLL)
                            .fixed(33, 4)
                            .packed({0, 0x1fffffffe}, 33);
    CHECK(valuesOf({DeltaBinaryPacked, Int32, 0, 3}, page.bytes).result ==
          fixedValues({0x7fffffff, 0x80000000, 0x7fffffff}, 4));
  }
  SECTION("more lengths than the page has values") {
    Random random(1);
    const Writer page = Writer().deltaLengths(Values(2000, "ab"), random);
    CHECK(valuesOf({DeltaLengthByteArray, ByteArray, 0, 2}, page.bytes).result == Values{"ab", "ab"});
  }
}

TEST_CASE("a prefix may come from the page before, whose batch is being reused") {
  Random random(1);
  Batch batch;
  NullObserver quiet;
  const ByteString first = Writer().deltaArrays({"parquet"}, random).bytes;
  Cursor cursor(first);
  decodeValues({DeltaByteArray, ByteArray, 0, 1}, cursor, batch, quiet);
  const std::string next = "parq" + std::string(500, 'x');
  const ByteString second = Writer().deltaArrays({next}, random, "parquet").bytes;
  cursor = Cursor(second);
  decodeValues({DeltaByteArray, ByteArray, 0, 1, nullptr, batch[0]}, cursor, batch, quiet);
  CHECK(asText(batch[0]) == next);
  CHECK(valuesOf({DeltaByteArray, ByteArray, 0, 1}, second).code() == "bad-encoding");
}

TEST_CASE("a bad item is pinned to its bytes") {
  CHECK(lookedUp("02 03 2400", 3).result == Values{"DE", "FR", "SE"});
  CHECK(failsAt(lookedUp("02 03 240c", 8), "bad-dictionary-index", 3, 4));
  CHECK(failsAt(lookedUp("02 0401 0403", 4), "bad-dictionary-index", 3, 5));
  CHECK(failsAt(lookedUp("02 0400", 2, 0), "bad-dictionary-index", 0, 3));
  CHECK(failsAt(lookedUp("21 0400", 2), "bad-encoding", 0, 1));
  CHECK(failsAt(lookedUp("02 0400", 3), "too-few-values", 0, 3));
  CHECK(failsAt(valuesOf({RleDictionary, Int32, 0, 1}, fromHex("01 0200")), "missing-dictionary", 0, 3));
  CHECK(failsAt(levelsOf({Rle, 1, 4}, fromHex("08 02")), "bad-level", 0, 2));
  CHECK(failsAt(levelsOf({Rle, 2, 8}, fromHex("03 00 30")), "bad-level", 2, 3));
  CHECK(failsAt(levelsOf({BitPacked, 2, 8}, fromHex("00 30")), "bad-level", 1, 2));
  CHECK(failsAt(valuesOf({Rle, Boolean, 0, 1}, fromHex("02000000 0202")), "bad-encoding", 4, 6));
  CHECK(failsAt(valuesOf({Plain, ByteArray, 0, 2}, fromHex("00000000 09000000 61")), "too-few-values", 4, 8));
  CHECK(failsAt(valuesOf({Plain, ByteArray, 0, 1}, fromHex("ffffffff")), "bad-encoding", 0, 4));
  CHECK(failsAt(valuesOf({DeltaBinaryPacked, Int32, 0, 2}, fromHex("08 00 02 00")), "bad-encoding", 0, 2));
  CHECK(failsAt(valuesOf({DeltaBinaryPacked, Int32, 0, 3}, fromHex("08 01 02 00")), "too-few-values", 2, 3));
  CHECK(failsAt(valuesOf({DeltaBinaryPacked, Int64, 0, 2}, fromHex("08 01 02 00 00 41")), "bad-encoding", 5, 6));
  CHECK(failsAt(valuesOf({DeltaByteArray, FixedLenByteArray, 2, 1}, fromHex("08010100 08010102 61")), "bad-encoding", 0,
                8));
  CHECK(failsAt(valuesOf({ByteStreamSplit, Float, 0, 1}, ByteString(8)), "bad-encoding", 0, 8));
}

TEST_CASE("PLAIN values are not copied") {
  const ByteString bytes = fromHex("01000000 61");
  Batch batch;
  NullObserver quiet;
  for (const PhysicalType type : {Int32, ByteArray}) {
    Cursor cursor(bytes);
    decodeValues({Plain, type, 0, 1}, cursor, batch, quiet);
    CHECK(batch[0].data() == &bytes[type == Int32 ? 0 : 4]);
  }
}

TEST_CASE("a few bytes that claim a great many cost no memory") {
  Batch batch;
  NullObserver quiet;
  const auto codeOf = [&](const ValueSection& section, const ByteString& bytes) {
    Cursor cursor(bytes);
    return faultOf([&] { decodeValues(section, cursor, batch, quiet); }).code;
  };
  CHECK(codeOf({Plain, ByteArray, 0, limits::kPageValues}, ByteString(8)) == "too-few-values");
  CHECK(codeOf({Plain, Boolean, 0, limits::kPageValues}, ByteString(8)) == "too-few-values");
  CHECK(batch.viewStorage.capacity() < 1000);
  // Each value is the one before and a byte more: 800 MB in all.
  Writer growing;
  growing.varint(1 << 16).varint(1).varint(40'000).zigzag(0).zigzag(1).fixed(0, 1);
  growing.varint(1 << 16).varint(1).varint(40'000).zigzag(1).zigzag(0).fixed(0, 1).raw(std::string(40'000, 'a'));
  CHECK(codeOf({DeltaByteArray, ByteArray, 0, 40'000}, growing.bytes) == "over-limit");
  CHECK(batch.valueStorage.capacity() == 0);
  CHECK(batch.count == 0);
}

}  // namespace underlay::testing
