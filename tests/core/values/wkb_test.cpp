#include "values/wkb.hpp"

#include <bit>
#include <catch2/catch_test_macros.hpp>

#include "support/random.hpp"

namespace underlay::testing {
namespace {

/// Text, and the bytes that shapely makes of it.
const std::vector<std::pair<std::string, std::string>> kShapes{
    {"POINT (30 10)", "01010000000000000000003e400000000000002440"},
    {"POINT Z (0.1 -1000000 1e+21)", "00000003e93fb999999999999ac12e848000000000444b1ae4d6e2ef50"},
    {"POINT ZM EMPTY", "01b90b0000000000000000f87f000000000000f87f000000000000f87f000000000000f87f"},
    {"LINESTRING M (1 2 3, 4 5 6)",
     "00000007d2000000023ff00000000000004000000000000000400800000000000040100000000000004014000000000000401800"
     "0000000000"},
    {"LINESTRING EMPTY", "010200000000000000"},
    {"POLYGON ((0 0, 9 0, 9 9, 0 0), (5 1, 6 1, 6 2, 5 1))",
     "01030000000200000004000000000000000000000000000000000000000000000000002240000000000000000000000000000022"
     "40000000000000224000000000000000000000000000000000040000000000000000001440000000000000f03f00000000000018"
     "40000000000000f03f000000000000184000000000000000400000000000001440000000000000f03f"},
    {"MULTIPOINT (EMPTY, (1 2))",
     "00000000040000000200000000017ff80000000000007ff800000000000000000000013ff00000000000004000000000000000"},
    {"MULTILINESTRING ((1 2, 3 4), EMPTY)",
     "010500000002000000010200000002000000000000000000f03f0000000000000040000000000000084000000000000010400102"
     "00000000000000"},
    {"MULTIPOLYGON (((0 0, 1 0, 1 1, 0 0)))",
     "0106000000010000000103000000010000000400000000000000000000000000000000000000000000000000f03f000000000000"
     "0000000000000000f03f000000000000f03f00000000000000000000000000000000"},
    {"GEOMETRYCOLLECTION Z (POINT Z (1 2 3), GEOMETRYCOLLECTION Z (POINT Z (4 5 6)))",
     "01ef0300000200000001e9030000000000000000f03f0000000000000040000000000000084001ef0300000100000001e9030000"
     "000000000000104000000000000014400000000000001840"},
    {"GEOMETRYCOLLECTION EMPTY", "000000000700000000"},
    {"POINT ZM (1 2 3 0.30000000000000004)",
     "01010000e0e6100000000000000000f03f00000000000000400000000000000840343333333333d33f"},
};

Observed<std::string> wkt(const ByteString& bytes) {
  return withBothObservers(bytes.size(), [&](auto& observer) { return wkbToWkt(Cursor(bytes, kBase), observer); });
}

}  // namespace

TEST_CASE("WKB gives back the text that shapely made it from, and has a part for every byte") {
  for (const auto& [text, digits] : kShapes) {
    const auto observed = wkt(fromHex(digits));
    CHECK(observed.result == text);
    CHECK(observed.end() == kBase + digits.size() / 2);
  }
}

TEST_CASE("a WKB member has a byte order of its own") {
  const auto observed = wkt(fromHex("01 04000000 01000000  00 00000001 3ff0000000000000 c004000000000000"));
  CHECK(observed.result == "MULTIPOINT ((1 -2.5))");
  CHECK(observed.parts.back().name == std::string("y"));
  CHECK(std::bit_cast<double>(observed.parts.back().number) == -2.5);
}

TEST_CASE("WKB that is cut short or runs on is refused") {
  for (const auto& [text, digits] : kShapes) {
    for (size_t cut = 0; cut < digits.size(); cut += 2)
      REQUIRE(wkt(fromHex(digits.substr(0, cut))).code() == "bad-wkb");
    CHECK(wkt(fromHex(digits + "00")).code() == "bad-wkb");
  }
}

TEST_CASE("malformed WKB is refused") {
  CHECK(wkt(fromHex("02 02000000 00000000")).code() == "bad-wkb");
  CHECK(wkt(fromHex("01 a20f0000 00000000")).code() == "bad-wkb");
  CHECK(wkt(fromHex("01 08000000 00000000")).code() == "unsupported-geometry");
  CHECK(wkt(fromHex("01 02000000 ffffffff")).code() == "bad-wkb");
  CHECK(wkt(fromHex("01 04000000 01000000  01 02000000 00000000")).code() == "bad-wkb");
  CHECK(wkt(fromHex("01 05000000 01000000  01 ea030000 00000000")).code() == "bad-wkb");
}

TEST_CASE("geometry collections nest up to the limit") {
  std::string digits = "01 07000000 00000000";
  for (int depth = 1; depth < limits::kNesting; ++depth) digits.insert(0, "01 07000000 01000000");
  CHECK(wkt(fromHex(digits)).code() == "no fault");
  CHECK(wkt(fromHex("01 07000000 01000000" + digits)).code() == "over-limit");
}

}  // namespace underlay::testing
