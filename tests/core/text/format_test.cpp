#include "text/format.hpp"
#include "bytes/utf8.hpp"

#include <catch2/catch_test_macros.hpp>

#include "support/fixture_files.hpp"
#include "support/random.hpp"

namespace underlay::testing {

TEST_CASE("numbers read as people write them") {
  CHECK(grouped(999) == "999");
  CHECK(grouped(UINT64_MAX) == "18,446,744,073,709,551,615");
  CHECK(plural(1, "entry", "entries") == "1 entry");
  CHECK(plural(0, "entry", "entries") == "0 entries");
  CHECK(plural(2048, "page") == "2,048 pages");
  CHECK(spacedHex(fromHex("7c01ff")) == "7c 01 ff");
}

TEST_CASE("byte sizes are rounded as the page and the command round them") {
  const Json sizes = Json::parse(readFixture("byte-sizes.json"));
  REQUIRE_FALSE(sizes.empty());
  for (const auto& [shown, bytes] : sizes.items()) CHECK(byteSize(bytes.get<uint64_t>()) == shown);
}

TEST_CASE("ill-formed UTF-8 is replaced as Unicode's own example shows") {
  // The Unicode Standard, table 3-8.
  CHECK(utf8(fromHex("61 f1 80 80 e1 80 c2 62 80 63 80 bf 64")) == "a\uFFFD\uFFFD\uFFFDb\uFFFDc\uFFFD\uFFFDd");
  for (const char* bad : {"c0af", "e09f80", "eda080", "f08f8080", "f4908080", "e282"}) {
    CHECK(validUtf8Prefix(fromHex(std::string("616263646566676869") + bad)) == 9);
  }
  CHECK(utf8(asBytes("é€🐢")) == "é€🐢");
}

TEST_CASE("text is shortened at a character's edge") {
  CHECK(shortened("a€b", 5) == "a€b");
  CHECK(shortened("a€b", 3) == "a…");
}

}  // namespace underlay::testing
