// Host compares every answer with that under a hostile driver. These tests take each operation there.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "format/spec/footer.hpp"
#include "support/fixture_files.hpp"
#include "support/random.hpp"
#include "support/recovery.hpp"
#include "thrift/struct_writer.hpp"

namespace underlay::testing {
namespace {

using Requests = std::vector<std::pair<std::string, Json>>;

/// Each operation that reads a file, on the middle or the last of whatever it takes.
Requests everyRequest(const std::vector<uint8_t>& bytes, const Json& keys, const std::string& where) {
  Host host(bytes);
  host.runsHostile = false;
  const Json overview = host.call("open", {{"keys", keys}});
  const size_t size = bytes.size();
  const auto last = [&](const char* name) { return std::max<uint64_t>(overview[name].get<uint64_t>(), 1) - 1; };
  const uint64_t row = last("num_rows");
  const uint64_t group = last("row_groups");
  const Json leaf = host.call("reveal", {{"offset", size / 4}})["nodes"].back()["path"];
  const auto window = [](Json params) {
    params.update({{"from", 0}, {"count", 20}});
    return params;
  };
  const Json table = {{"format", "delta"}, {"fields", host.call("stored_fields")["fields"]}};
  const Json inTable = {{"table", table}, {"partition", Json::array()}};
  const auto firstLeaf =
      std::ranges::find(table["fields"], 0, [](const Json& field) { return field["children"].get<int>(); });
  const Json falseBound = {{"field", firstLeaf - table["fields"].begin()}, {"max", "700"}, {"nulls", 0}};
  const Json entry = {{"partition", Json::array()}, {"statistics", Json::array({falseBound})}};
  return {
      {"rows", {{"where", where}, {"limit", 10}, {"in_table", inTable}}},
      {"file_funnel", {{"where", where}, {"in_table", inTable}}},
      {"check_entry", {{"table", table}, {"entry", entry}, {"source", ""}, {"schema", true}, {"values", true}}},
      {"schema", Json::object()},
      {"metadata", Json::object()},
      {"columns", window(Json::object())},
      {"chunks", window({{"column", 0}})},
      {"bounding_boxes", {{"column", 0}}},
      {"column_places", window(Json::object())},
      {"pages", Json::object()},
      {"page_table", window({{"row_group", group}, {"column", last("columns")}})},
      {"children", window({{"path", "row_group/0/column/0"}})},
      {"reveal", {{"offset", size / 3}}},
      {"explain", {{"path", leaf}}},
      {"explain", {{"path", "row_group/0/column/0"}}},
      {"explain", {{"path", "footer/row_groups/0/columns/0/meta_data/data_page_offset"}}},
      {"bytes", {{"space", "file"}, {"start", 2}, {"end", size}}},
      {"paint", {{"space", "file"}, {"start", size / 4}, {"end", size / 4 + 100}}},
      {"map", {{"start", 0}, {"end", size}, {"buckets", 200}}},
      {"tree", {{"path", ""}, {"depth", 3}}},
      {"at", {{"offsets", {size / 5, size / 2, size - 20}}}},
      {"fields", Json::object()},
      {"cells", {{"from", row / 2}, {"count", 5}, {"fields", {0}}}},
      {"row_places", {{"row", row}}},
      {"rows", {{"offset", row / 2}, {"limit", 10}}},
      {"rows", {{"where", where}, {"limit", 10}}},
      {"row_cells", {{"offset", row}}},
      {"locate", {{"row", row}, {"field", 0}}},
      {"locate_cell", {{"row", row / 3}, {"field", 0}}},
      {"cell_text", {{"row", row / 2}, {"field", 0}}},
      {"scan", {{"where", where}, {"requests", "lines"}, {"explain", "pruning"}}},
      {"scan", {{"where", where}, {"preset", "best"}, {"explain", "options"}, {"requests", "packed"}}},
      {"scan", {{"where", where}, {"run", true}, {"checksum", true}, {"tail", 8}, {"gap", 2000}}},
      {"scan", {{"where", where}, {"run", true}, {"condition_first", true}, {"tail", 8}, {"bloom_blocks", true}}},
      {"gap_curve", {{"where", where}}},
      {"attribute", {{"where", where}, {"ranges", {{{"start", 0}, {"end", size}}, {{"start", 4}, {"end", size / 2}}}}}},
      {"predicates", {{"where", where}}},
      {"pruned_groups", window({{"where", where}, {"predicate", 0}})},
      {"pruned_pages", window({{"where", where}, {"predicate", 0}, {"row_group", group}})},
      {"bloom_probes", window({{"where", where}, {"predicate", 0}, {"key", 0}})},
      {"check", Json::object()},
      {"check", {{"properties", true}}},
      {"original", Json::object()},
      {"restore", {{"start", 2}, {"end", size / 2}, {"change", "carriage-returns"}}},
      {"row_group_facts", Json::object()},
      {"chunk_lines", Json::object()},
      {"dictionary", {{"row_group", group}}},
      {"rows", {{"limit", 10}, {"csv", "spreadsheet"}}},
      {"sizes", {{"depth", "pages"}}},
      {"size_table", Json::object()},
      {"advise", {{"where", where}}},
      {"advise", {{"where", where}, {"preset", "parquet-java"}, {"writer", "duckdb"}}},
      {"what_if", {{"where", where}, {"row_group_rows", 100}}},
      {"diff", {{"other", nullptr}, {"depth", "pages"}}},
      {"diff_table", {{"other", nullptr}}},
      {"recover", {{"other", nullptr}}},
      {"open", {{"keys", keys}, {"edits", Json::array({{{"offset", size - 20}, {"value", 0}}})}}},
  };
}

struct Seen {
  std::set<std::string> pauses;
  uint64_t shortRanges = 0;
  uint64_t evictedRanges = 0;
  std::vector<std::string> failures;
};

/// Each request gets a new engine, so that no earlier one has done its work for it.
Seen runEveryRequest(const FixtureFile& fixture, const std::vector<uint8_t>& bytes, const std::string& where,
                     bool remote) {
  Seen seen;
  for (auto& [op, params] : everyRequest(bytes, fixture.keys, where)) {
    Host host(bytes, remote);
    host.call("open", {{"keys", fixture.keys}, {"tail", remote ? 8 : 64 << 10}});
    if (params.contains("other")) params["other"] = host.openOther(fixture.bytes);
    Outcome outcome;
    CHECK_NOTHROW(outcome = host.run(op, params));
    if (!outcome.failure.is_null()) seen.failures.push_back(op + ": " + dump(outcome.failure));
    seen.pauses.insert(host.hostile().pauses.begin(), host.hostile().pauses.end());
    seen.shortRanges += host.hostile().shortRanges;
    seen.evictedRanges += host.hostile().evictedRanges;
  }
  return seen;
}

TEST_CASE("every operation gives the same answer under a hostile host, which pauses, evicts and delivers in part") {
  const bool remote = GENERATE(false, true);
  const FixtureFile fixture("samples/sorted");
  const Seen seen = runEveryRequest(fixture, fixture.bytes, "customer_id = 431 or order_id > 700", remote);
  CHECK(seen.failures == std::vector<std::string>{});
  CHECK(seen.shortRanges > 100);
  CHECK(seen.evictedRanges > 100);
  for (const char* what : {"Placing chunks", "Listing nodes", "Planning", "Reading indexes", "Trying gaps", "Decoding",
                           "Decoding rows", "Checking pages", "Checking row groups", "Sampling the sibling"}) {
    CAPTURE(what);
    CHECK(seen.pauses.contains(what));
  }
}

/// A condition on the first column.
std::string conditionFor(const FixtureFile& fixture) {
  return fixture.open()->call("schema")["columns"][0]["name"].get<std::string>() + " is not null";
}

TEST_CASE("every operation gives the same answer under a hostile host: unusual files") {
  const FixtureFile fixture(GENERATE("samples/nested", "cases/encrypted-columns", "cases/legacy-row-across-pages",
                                     "cases/legacy-understated-chunk", "cases/nested-page-index",
                                     "cases/variant-shredded"));
  const bool remote = GENERATE(false, true);
  CAPTURE(fixture.name);
  runEveryRequest(fixture, fixture.bytes, conditionFor(fixture), remote);
}

TEST_CASE("every operation gives the same answer under a hostile host: damaged files") {
  const FixtureFile fixture(GENERATE("samples/pages-v1", "cases/nested-page-index"));
  const std::vector<Json> pages = fixture.open()->run("pages").lines();
  const char* part = GENERATE("start", "body_start");
  const bool remote = GENERATE(false, true);
  CAPTURE(fixture.name, part);
  std::vector<uint8_t> bytes = fixture.bytes;
  bytes[pages.at(1)[part]] ^= 0xff;
  runEveryRequest(fixture, bytes, conditionFor(fixture), remote);
}

TEST_CASE("an accident is found and undone under a hostile host") {
  const FixtureFile fixture("samples/sorted");
  std::vector<uint8_t> bytes;
  for (const uint8_t byte : fixture.bytes) {
    if (byte == '\n') bytes.push_back('\r');
    bytes.push_back(byte);
  }
  Host host(bytes);
  host.call("open");
  CHECK(host.run("check", {{"properties", true}}).result["properties"][0]["name"] == "line-ends-added");
  const Json original = host.call("original");
  REQUIRE(original["pieces"].size() == 1);
  const Outcome restored = host.run("restore", {{"start", 0}, {"end", bytes.size()}, {"change", original["change"]}});
  CHECK(restored.bulk == asText(fixture.bytes));
}

TEST_CASE("a job that a hostile host divides into subjobs gives the answer of the whole") {
  const FixtureFile fixture(GENERATE("samples/row-groups", "cases/pruning-indexed"));
  std::vector<uint8_t> bytes = fixture.bytes;
  const bool isDamaged = GENERATE(false, true);
  if (isDamaged) bytes[fixture.manifest["row_groups"][1]["chunks"][0]["data_page_offset"]] = 0xff;
  const std::string where = conditionFor(fixture);
  const Requests requests{{"check", Json::object()},
                          {"rows", {{"columns", where.substr(0, where.find(' '))}}},
                          {"scan", {{"where", where}, {"run", true}, {"checksum", true}}},
                          {"sizes", {{"depth", "pages"}}}};
  for (const auto& [op, params] : requests) {
    CAPTURE(fixture.name, isDamaged, op);
    Host host(bytes);
    host.call("open");
    host.hostile().lookahead = 2;
    CHECK_NOTHROW(host.run(op, params));
    CHECK(host.hostile().subjobs > 1);
  }
}

/// One chunk of required INT32 values named "n", with one page for each row and no index. Row r holds r.
std::vector<uint8_t> fileOfManyPages(uint32_t rows) {
  using thrift::StructWriter;
  using thrift::Wire;
  const auto littleEndian = [](size_t value) {
    return std::string(std::bit_cast<std::array<char, 4>>(static_cast<uint32_t>(value)).data(), 4);
  };
  std::string out = "PAR1";
  for (uint32_t row = 0; row < rows; ++row) {
    // DATA_PAGE of 4 bytes: one PLAIN value, with RLE levels.
    out += asText(fromHex("15 00 15 08 15 08 2c 15 02 15 00 15 06 15 06 00 00"));
    out += littleEndian(row);
  }
  const size_t pagesEnd = out.size();
  StructWriter footer(out);
  footer.integer(spec::kFileMetaData["version"], 1);
  // A root named "s" with one child, and the column.
  footer.field(spec::kFileMetaData["schema"]) += asText(fromHex("2c 48 01 73 15 02 00 15 02 25 00 18 01 6e 00"));
  footer.integer(spec::kFileMetaData["num_rows"], rows);
  thrift::appendListHeader(footer.field(spec::kFileMetaData["row_groups"]), Wire::Struct, 1);
  StructWriter group(out);
  thrift::appendListHeader(group.field(spec::kRowGroup["columns"]), Wire::Struct, 1);
  StructWriter chunk(out);
  chunk.integer(spec::kColumnChunk["file_offset"], 0);
  StructWriter metadata(chunk.field(spec::kColumnChunk["meta_data"]));
  metadata.integer(spec::kColumnMetaData["type"], 1);
  metadata.field(spec::kColumnMetaData["encodings"]) += asText(fromHex("15 00"));
  metadata.field(spec::kColumnMetaData["path_in_schema"]) += asText(fromHex("18 01 6e"));
  metadata.integer(spec::kColumnMetaData["codec"], 0);
  metadata.integer(spec::kColumnMetaData["num_values"], rows);
  metadata.integer(spec::kColumnMetaData["total_uncompressed_size"], pagesEnd - 4);
  metadata.integer(spec::kColumnMetaData["total_compressed_size"], pagesEnd - 4);
  metadata.integer(spec::kColumnMetaData["data_page_offset"], 4);
  metadata.end();
  chunk.end();
  group.integer(spec::kRowGroup["total_byte_size"], pagesEnd - 4);
  group.integer(spec::kRowGroup["num_rows"], rows);
  group.end();
  footer.end();
  out += littleEndian(out.size() - pagesEnd) + "PAR1";
  return {out.begin(), out.end()};
}

TEST_CASE("every operation gives the same answer under a hostile host: a walk that pauses at restart points") {
  const bool remote = GENERATE(false, true);
  FixtureFile fixture("samples/tiny");
  fixture.bytes = fileOfManyPages(300);
  CHECK(runEveryRequest(fixture, fixture.bytes, "n > 280", remote).failures == std::vector<std::string>{});

  Host host(fixture.bytes, remote);
  host.call("open");
  CHECK(host.call("cell_text", {{"row", 299}, {"field", 0}})["text"] == "299");
  CHECK(host.hostile().pauses.contains("Walking pages"));
}

TEST_CASE("searches that pause give the same answer under a hostile host") {
  const FixtureFile fixture("samples/row-groups");
  const auto footer = fixture.open()->call("open")["footer"]["start"].get<size_t>();
  const auto second = fixture.manifest["row_groups"][1]["chunks"][1]["data_page_offset"].get<size_t>();
  std::vector<uint8_t> bytes = fixture.bytes;
  const char* search = "Passing over zeros";
  SECTION("zeros in place of the footer") {
    bytes.resize(footer);
    bytes.resize(footer + (1100 << 10));
  }
  SECTION("zeros among the pages") { bytes.insert(bytes.begin() + second, 200 << 10, 0); }
  SECTION("bytes lost in two places") {
    search = "Searching for row groups";
    bytes.erase(bytes.begin() + footer - 50, bytes.begin() + footer - 45);
    bytes.erase(bytes.begin() + 100, bytes.begin() + 103);
  }
  Host host(bytes);
  host.call("open");
  host.run("check");
  host.run("pages");
  CHECK(host.call("recover", {{"other", host.openOther(fixture.bytes)}})["rows_recovered"] > 0);
  CHECK(host.hostile().pauses.contains(search));
}

}  // namespace
}  // namespace underlay::testing
