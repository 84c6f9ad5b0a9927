#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "support/fixture_files.hpp"
#include "support/random.hpp"

namespace underlay::testing {
namespace {

/// Objects compare by their members, whatever their order.
bool same(const Json& a, const Json& b) { return nlohmann::json(a) == nlohmann::json(b); }

TEST_CASE("every row is what pyarrow reads, in order and from any place") {
  const FixtureFile fixture(GENERATE(from_range(fixtureNamesWithRows())));
  CAPTURE(fixture.name);
  const Json& expected = fixture.manifest["rows"];
  const auto host = fixture.open();
  const Outcome all = host->run("rows");
  CHECK(all.faults.empty());
  const std::vector<Json> rows = all.lines();
  REQUIRE(rows.size() == expected.size());
  for (size_t row = 0; row < rows.size(); ++row) {
    if (!same(rows[row], expected[row])) FAIL(dump(rows[row]) << " is not " << dump(expected[row]));
  }
  Random random(rows.size());
  for (int tries = 0; tries < 8 && !rows.empty(); ++tries) {
    const uint32_t row = random.below(rows.size());
    CAPTURE(row);
    CHECK(same(host->run("rows", {{"offset", row}, {"limit", 1}}).lines().at(0), expected[row]));
  }
}

TEST_CASE("in a remote file the last row costs only its own pages, dictionaries and OffsetIndexes") {
  const FixtureFile fixture("samples/sorted");
  const auto explorer = fixture.open();
  SpanSet needed;
  for (size_t column = 0; column < fixture.manifest["columns"].size(); ++column) {
    const std::string ordinal = std::to_string(column);
    const Json pages =
        explorer->call("children", {{"path", "row_group/3/column/" + ordinal}, {"from", 0}, {"count", 100}})["nodes"];
    for (const Json& node : {pages.back(), nodeAt(*explorer, "offset_index/3/" + ordinal)})
      needed.add({node["start"], node["end"]});
    if (pages[0]["kind"] == "dictionary_page") needed.add({pages[0]["start"], pages[0]["end"]});
  }
  Host host(fixture.bytes, true);
  host.call("open", {{"tail", 8}});
  host.reads.clear();
  CHECK(same(host.run("rows", {{"offset", 799}}).lines().at(0), fixture.manifest["rows"][799]));
  for (const Span read : host.reads) CHECK(needed.covers(read));
}

TEST_CASE("a damaged page spoils its own cells and no others") {
  FixtureFile fixture("samples/pages-v2");
  const Json page =
      fixture.open()->call("page_table", {{"row_group", 0}, {"column", 0}, {"from", 1}, {"count", 1}})["pages"][0];
  fixture.bytes[page["body_start"]] ^= 1;
  const Outcome outcome = fixture.open()->run("rows");
  REQUIRE(outcome.faults.size() == 1);
  const Span spoiled{page["first_row"], page["first_row"].get<uint64_t>() + page["rows"].get<uint64_t>()};
  CHECK_THAT(outcome.faults[0]["message"],
             Catch::Matchers::ContainsSubstring("row group 0, column order_id, page 1 (rows " +
                                                std::to_string(spoiled.start)));
  const std::vector<Json> rows = outcome.lines();
  REQUIRE(rows.size() == fixture.manifest["rows"].size());
  for (size_t row = 0; row < rows.size(); ++row) {
    Json expected = fixture.manifest["rows"][row];
    if (spoiled.contains(row)) expected.erase("order_id");
    CHECK(same(rows[row], expected));
  }
}

TEST_CASE("rows that a row group only claims are reported, not listed") {
  FixtureFile fixture("samples/tiny");
  const uint64_t count = nodeAt(*fixture.open(), "footer/row_groups/0/num_rows")["end"].get<uint64_t>() - 1;
  // 2^40, in five more bytes of varint.
  fixture.bytes[count] = 0x40;
  fixture.bytes.insert(fixture.bytes.begin() + static_cast<ptrdiff_t>(count), 5, 0x80);
  fixture.bytes[fixture.bytes.size() - 8] += 5;
  const Outcome outcome = fixture.open()->run("rows");
  CHECK(outcome.lines().size() == 4);
  CHECK(outcome.faults.at(0)["code"] == "row-count-mismatch");
}

TEST_CASE("choosing columns keeps the structs around them") {
  const FixtureFile fixture("cases/awkward-names");
  const Json& expected = fixture.manifest["rows"][0];
  CHECK(fixture.open()->run("rows", {{"columns", "s.x, \"s.x\""}}).lines().at(0) ==
        Json{{"s", expected["s"]}, {"s.x", expected["s.x"]}});
}

}  // namespace
}  // namespace underlay::testing
