#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "support/recovery.hpp"

using namespace underlay;
using testing::Host;
using testing::readFixture;

namespace {

Json manifestOf(const std::string& name) { return Json::parse(readFixture(name + ".json")); }

uint64_t startOf(const Json& chunk) {
  return chunk.value("dictionary_page_offset", chunk["data_page_offset"].get<uint64_t>());
}
uint64_t endOf(const Json& chunk) { return startOf(chunk) + chunk["total_compressed_size"].get<uint64_t>(); }

/// The rows of a file, which must pass the check.
Json rowsOf(std::vector<uint8_t> bytes, bool runsHostile = true) {
  Host host(std::move(bytes));
  host.runsHostile = runsHostile;
  host.call("open");
  REQUIRE(host.run("check").bulk == "");
  return host.run("rows").lines();
}

Json slice(const Json& rows, size_t start, size_t end) {
  return std::vector<Json>(rows.begin() + start, rows.begin() + end);
}

}  // namespace

TEST_CASE("recover: a file cut anywhere gives its complete row groups") {
  const std::string name = GENERATE("samples/row-groups", "samples/nested", "cases/writer-polars",
                                    "cases/writer-duckdb-v1", "cases/writer-polars-nested");
  const std::vector<uint8_t> whole = readFixture(name + ".parquet");
  const Json manifest = manifestOf(name);
  std::vector<uint64_t> cuts;
  for (uint64_t cut = 4; cut < whole.size(); cut += 41) cuts.push_back(cut);
  for (const Json& group : manifest["row_groups"]) {
    for (const Json& chunk : group["chunks"])
      cuts.insert(cuts.end(), {endOf(chunk) - 1, endOf(chunk), endOf(chunk) + 1});
  }
  for (const uint64_t cut : cuts) {
    size_t rows = 0;
    for (const Json& group : manifest["row_groups"])
      rows += endOf(group["chunks"].back()) <= cut ? group["num_rows"].get<size_t>() : 0;
    Host host({whole.begin(), whole.begin() + cut});
    host.runsHostile = cut % 5 == 0;
    host.call("open");
    const testing::Outcome outcome = host.run("recover", {{"other", host.openOther(whole)}});
    CAPTURE(name, cut, rows, dump(outcome.failure), dump(outcome.result));
    if (rows == 0) {
      REQUIRE(outcome.failure["code"] == "nothing-to-recover");
    } else {
      REQUIRE(outcome.result.contains("pieces"));
      REQUIRE(rowsOf(testing::recoveredFile(host, outcome), cut % 30 == 0) == slice(manifest["rows"], 0, rows));
    }
  }
}

TEST_CASE("recover: with a footer, only the damaged row group is dropped") {
  std::vector<uint8_t> bytes = readFixture("samples/row-groups.parquet");
  const Json manifest = manifestOf("samples/row-groups");
  const Json& damaged = manifest["row_groups"][1];
  bytes[startOf(damaged["chunks"][1])] = 0xff;
  Host host(bytes);
  host.call("open");
  const testing::Outcome outcome = host.run("recover");
  CHECK(outcome.result["bytes_dropped"] == endOf(damaged["chunks"].back()) - startOf(damaged["chunks"][0]));

  Json expected = manifest["rows"];
  const auto first = expected.begin() + manifest["row_groups"][0]["num_rows"].get<int>();
  expected.erase(first, first + damaged["num_rows"].get<int>());
  CHECK(rowsOf(testing::recoveredFile(host, outcome)) == expected);
}

TEST_CASE("recover: false statistics cost no rows") {
  const std::string name =
      GENERATE("cases/unsigned-old-bounds", "cases/legacy-signed-bounds", "cases/legacy-understated-chunk");
  Host host(readFixture(name + ".parquet"));
  host.call("open");
  CHECK(rowsOf(testing::recoveredFile(host, host.run("recover"))) == manifestOf(name)["rows"]);
}

TEST_CASE("recover: a footer length that points among the pages hides none of them") {
  std::vector<uint8_t> bytes = readFixture("samples/row-groups.parquet");
  const auto length = static_cast<uint32_t>(bytes.size() - 100);
  std::memcpy(&bytes[bytes.size() - 8], &length, sizeof length);
  Host host(bytes);
  host.call("open");
  CHECK(rowsOf(testing::recoveredFile(host, host.run("recover"))) == manifestOf("samples/row-groups")["rows"]);
}

TEST_CASE("recover: a sibling with other columns does not fit") {
  std::vector<uint8_t> bytes = readFixture("samples/row-groups.parquet");
  bytes.resize(endOf(manifestOf("samples/row-groups")["row_groups"].back()["chunks"].back()));
  Host host(bytes);
  host.call("open");
  const char* sibling = GENERATE("samples/nested.parquet", "cases/type-floats.parquet", "cases/codec-gzip-v1.parquet");
  CAPTURE(sibling);
  CHECK(host.run("recover", {{"other", host.openOther(readFixture(sibling))}}).failure["code"] ==
        "sibling-does-not-fit");
}

TEST_CASE("recover: a schema that the cut has spared shows a renamed column") {
  std::vector<uint8_t> bytes = readFixture("samples/tiny.parquet");
  const Json manifest = manifestOf("samples/tiny");
  const std::string name = manifest["columns"][0]["path"][0];
  bytes[asText(bytes).find(name, bytes.size() - 8 - manifest["footer_length"].get<size_t>())] = '#';
  // The schema ends where the first chunk's path_in_schema is still to come.
  bytes.resize(asText(bytes).rfind(name));
  Host host(bytes);
  host.call("open");
  CHECK(host.run("recover", {{"other", host.openOther(readFixture("samples/tiny.parquet"))}})
            .failure.value("message", "")
            .contains("'#" + name.substr(1)));
}
