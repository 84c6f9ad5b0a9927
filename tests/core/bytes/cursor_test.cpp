#include "bytes/cursor.hpp"

#include <catch2/catch_test_macros.hpp>

#include "support/faults.hpp"
#include "support/random.hpp"

namespace underlay::testing {

TEST_CASE("a cursor reads little-endian fields and counts from its base") {
  const ByteString bytes = fromHex("7c010000 ff 0102");
  Cursor cursor(bytes, kBase);
  CHECK(cursor.fixed<uint32_t>() == 380);
  CHECK(cursor.fixed<int8_t>() == -1);
  CHECK(cursor.since(kBase) == Span{kBase, kBase + 5});
  const Cursor section = cursor.section(1);
  CHECK(section.restSpan() == Span{kBase + 5, kBase + 6});
  CHECK(cursor.byte() == 2);
  CHECK(cursor.remaining() == 0);
}

TEST_CASE("a read past the end names the bytes that are left, and takes none") {
  const ByteString bytes = fromHex("010203");
  Cursor cursor(bytes, 10);
  for (const uint64_t count : {uint64_t{4}, (uint64_t{1} << 32) + 1, UINT64_MAX}) {
    const testing::Thrown fault = faultOf([&] { cursor.take(count); });
    CHECK(fault.code == "truncated");
    CHECK(fault.span == Span{10, 13});
  }
  CHECK(cursor.remaining() == 3);
}

TEST_CASE("varints and zigzag reach both ends of 64 bits") {
  const auto varint = [](const char* digits) { return Cursor(fromHex(digits)).varint(); };
  const auto zigzag = [](const char* digits) { return Cursor(fromHex(digits)).zigzag(); };
  CHECK(varint("9601") == 150);
  CHECK(varint("ffffffffffffffffff01") == UINT64_MAX);
  CHECK(zigzag("01") == -1);
  CHECK(zigzag("feffffffffffffffff01") == INT64_MAX);
  CHECK(zigzag("ffffffffffffffffff01") == INT64_MIN);
  CHECK(faultOf([&] { varint("80"); }).code == "truncated");
  CHECK(faultOf([&] { varint("8080808080808080808001"); }).code == "bad-varint");
}

TEST_CASE("spans are half open") {
  const Span span{10, 20};
  CHECK((span.contains(10) && !span.contains(20)));
  CHECK((span.overlaps({19, 30}) && !span.overlaps({20, 30}) && !span.overlaps({15, 15})));
  CHECK(span.clippedTo({15, 40}) == Span{15, 20});
  CHECK(span.clippedTo({30, 40}).empty());
}

}  // namespace underlay::testing
