#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "support/fixture_files.hpp"

namespace underlay::testing {
namespace {

TEST_CASE("a bad request fails as a misuse, and no exception escapes") {
  Engine engine;
  const auto [op, params, message] = GENERATE(table<std::string, std::string, std::string>({
      {"", "{}", "no operation"},
      {"dance", "{}", "no operation 'dance'"},
      {"schema", "{", "not well-formed"},
      {"schema", "[]", "must be an object"},
      {"schema", "{}", "has not been opened"},
      {"rows", R"({"colums":"a","wher":"a = 1"})", "no parameter 'colums'; the parameters are columns, where"},
      {"bytes", R"({"start":-1,"end":4})", "start must be a whole number"},
      {"bytes", R"({"start":0.5,"end":4})", "start must be a whole number"},
      {"bytes", R"({"start":0,"end":"4"})", "end must be a whole number"},
      {"bytes", R"({"start":0})", "'end' is missing"},
      {"chunks", R"({"from":0,"count":1,"column":4294967296})",
       "column must be a whole number from 0 to 4,294,967,295"},
      {"sizes", R"({"depth":"deep"})", "depth must be one of auto, footer, pages"},
      {"open", R"({"edits":[{"offset":1,"value":256}]})", "value must be a whole number from 0 to 255"},
      {"open", R"({"keys":{"keys":{},"prefix":"x"}})", "no parameter 'prefix'"},
  }));
  CAPTURE(op, params);
  const protocol::Step step = engine.step(engine.start({.file = engine.add(100, false), .op = op, .params = params}));
  REQUIRE(step.fault);
  CAPTURE(step.fault->message);
  CHECK(step.fault->kind.text() == "misuse");
  CHECK(step.fault->message.contains(message));
}

TEST_CASE("removing or reopening either file of a job fails it, and no other") {
  const std::vector<uint8_t> bytes = readFixture("samples/sorted.parquet");
  Engine engine({.stepEffort = 0});
  const auto finish = [&](int job) {
    while (true) {
      const protocol::Step step = engine.step(job);
      if (step.result || step.fault) return asJson(step);
      for (const auto& [file, range] : step.ranges) {
        std::ranges::copy(Bytes(bytes).subspan(range.span.start, range.span.size()),
                          engine.reserve(range.span.size()).begin());
        engine.commit(job, file, range.span.start);
      }
    }
  };
  std::array<FileId, 3> files{};
  for (FileId& file : files) {
    file = engine.add(bytes.size(), false);
    finish(engine.start({.file = file, .op = "open"}));
  }
  const int affected = engine.start({.file = files[0], .other = files[1], .op = GENERATE("diff", "recover")});
  const int unaffected = engine.start({.file = files[2], .op = "check"});
  for (const int job : {affected, unaffected}) REQUIRE(engine.step(job).progress);

  const FileId lost = files[GENERATE(0, 1)];
  const bool isRemoved = GENERATE(false, true);
  if (isRemoved) {
    engine.remove(lost);
    // Bytes that were on their way are ignored.
    engine.reserve(10);
    engine.commit(affected, lost, 0);
  } else {
    finish(engine.start({.file = lost, .op = "open"}));
  }
  CHECK(finish(affected)["fault"]["code"] == (isRemoved ? "not-open" : "reopened"));
  CHECK(finish(unaffected)["result"]["errors"] == 0);
}

TEST_CASE("what is out of range is a misuse") {
  const auto host = FixtureFile("samples/tiny").open();
  CHECK(host->run("locate", {{"row", 4}, {"column", "country"}}).failure["kind"] == "misuse");
  CHECK(host->run("at", {{"offsets", {637}}}).failure["code"] == "bad-offset");
  CHECK(host->run("tree", {{"path", "footer/schema/9"}, {"depth", "all"}}).failure["code"] == "unknown-path");
  CHECK(host->run("page_table", {{"row_group", 1}, {"column", 0}, {"from", 0}, {"count", 1}}).failure["kind"] ==
        "misuse");
}

TEST_CASE("an edit changes what is read until it is undone") {
  const auto host = FixtureFile("samples/tiny").open();
  CHECK(host->call("open", {{"edits", {{{"offset", 636}, {"value", 0}}}}})["fault"]["code"] == "no-footer");
  CHECK(host->call("open", {{"edits", Json::array()}})["num_rows"] == 4);
}

TEST_CASE("columns are searched loosely, and summed over their chunks") {
  const FixtureFile fixture("samples/sorted");
  const Json found = fixture.open()->call("columns", {{"search", "Customer ID"}, {"from", 0}, {"count", 10}});
  REQUIRE(found["total"] == 1);
  const Json& column = found["columns"][0];
  uint64_t stored = 0;
  for (const Json& group : fixture.manifest["row_groups"])
    stored += group["chunks"][column["index"].get<size_t>()]["total_compressed_size"].get<uint64_t>();
  std::vector<int64_t> values;
  for (const Json& row : fixture.manifest["rows"]) values.push_back(row["customer_id"]);
  CHECK(column["stored_bytes"] == stored);
  CHECK(column["min"] == std::to_string(std::ranges::min(values)));
  CHECK(column["max"] == std::to_string(std::ranges::max(values)));
  CHECK(column["bloom_filter"] == true);
}

TEST_CASE("the table of pages gives each page's rows and nulls") {
  const FixtureFile fixture("samples/pages-v1");
  const Json table = fixture.open()->call("page_table", {{"row_group", 0}, {"column", 1}, {"from", 1}, {"count", 100}});
  CHECK(table["complete"] == true);
  size_t row = 0;
  for (const Json& page : table["pages"]) {
    CHECK(page["first_row"] == row);
    int nulls = 0;
    for (int left = page["rows"]; left > 0; --left)
      nulls += fixture.manifest["rows"][row++]["country"].is_null() ? 1 : 0;
    CHECK(page["nulls"] == nulls);
  }
  CHECK(row == fixture.manifest["rows"].size());
}

TEST_CASE("a geometry column's boxes are those that pyarrow reads") {
  const FixtureFile fixture("cases/geometry");
  const auto host = fixture.open();
  size_t compared = 0;
  for (size_t column = 0; column < fixture.manifest["columns"].size(); ++column) {
    const Json plot = host->call("bounding_boxes", {{"column", column}});
    for (const Json& box : plot["boxes"]) {
      const Json& expected =
          fixture.manifest["row_groups"][box["row_group"].get<size_t>()]["chunks"][column]["geospatial_statistics"];
      for (const char* edge : {"xmin", "xmax", "ymin", "ymax"}) CHECK(box[edge] == expected[edge]);
      ++compared;
    }
  }
  CHECK(compared > 0);
}

}  // namespace
}  // namespace underlay::testing
