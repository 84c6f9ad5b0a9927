#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "support/fixture_files.hpp"

namespace underlay::testing {
namespace {

Outcome pagesOf(const std::vector<uint8_t>& bytes) {
  Host host(bytes);
  host.call("open", {{"tail", 8}});
  return host.run("pages");
}

TEST_CASE("a flipped bit is a checksum mismatch of its own page alone") {
  std::vector<uint8_t> bytes = readFixture("samples/pages-v2.parquet");
  const Json victim = pagesOf(bytes).lines().at(1);
  bytes[victim["body_start"]] ^= 4;
  const Outcome outcome = pagesOf(bytes);
  for (const Json& page : outcome.lines()) CHECK(page["crc"] == (page["start"] == victim["start"] ? "mismatch" : "ok"));
  REQUIRE(outcome.faults.size() == 1);
  CHECK(outcome.faults[0]["start"] == victim["body_start"]);
}

TEST_CASE("the walk finds its place again after a damaged header") {
  // The first has no page index, and the second has one.
  std::vector<uint8_t> bytes = readFixture(GENERATE("samples/pages-v1.parquet", "samples/sorted.parquet"));
  std::vector<Json> expected = pagesOf(bytes).lines();
  const Json victim = expected.at(2);
  expected.erase(expected.begin() + 2);
  bytes[victim["start"]] = 0xff;
  const Outcome outcome = pagesOf(bytes);
  CHECK(outcome.lines() == expected);
  REQUIRE(outcome.faults.size() == 1);
  CHECK(outcome.faults[0]["code"] == "bad-page-header");
  CHECK(outcome.faults[0]["path"] == victim["path"]);
  CHECK(outcome.faults[0]["start"] == victim["start"]);
}

TEST_CASE("a file that is cut off still lists the pages that are whole") {
  std::vector<uint8_t> bytes = readFixture("samples/pages-v1.parquet");
  const std::vector<Json> all = pagesOf(bytes).lines();
  bytes.resize(all.at(5)["end"].get<size_t>() - 1);
  const Outcome outcome = pagesOf(bytes);
  REQUIRE(outcome.lines().size() == 5);
  CHECK(outcome.lines()[4]["end"] == all[4]["end"]);
  CHECK(outcome.faults.at(0)["code"] == "page-out-of-bounds");
}

TEST_CASE("an INDEX_PAGE is listed and reported as unexpected") {
  const Outcome outcome = pagesOf(readFixture("cases/legacy-index-page.parquet"));
  CHECK(outcome.faults.empty());
  CHECK_THAT(outcome.warnings.at(0), Catch::Matchers::ContainsSubstring("unexpected INDEX_PAGE"));
}

TEST_CASE("the pages of a codec that we lack still walk") {
  const FixtureFile fixture("cases/codec-lzo");
  const Outcome pages = pagesOf(fixture.bytes);
  CHECK((pages.faults.empty() && !pages.lines().empty()));
  const Json fault = fixture.open()->run("rows").faults.at(0);
  CHECK(fault["kind"] == "unsupported");
  CHECK_THAT(fault["message"], Catch::Matchers::ContainsSubstring("LZO"));
}

}  // namespace
}  // namespace underlay::testing
