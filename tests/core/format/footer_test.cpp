#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "format/column_names.hpp"
#include "support/faults.hpp"
#include "support/fixture_files.hpp"
#include "text/format.hpp"

namespace underlay::testing {
namespace {

using Catch::Matchers::ContainsSubstring;

TEST_CASE("the footer says what pyarrow reads in it") {
  const FixtureFile fixture(GENERATE(from_range(fixtureNamesWithRows())));
  CAPTURE(fixture.name);
  const CachedFile cached(fixture.bytes, fixture.keys);
  const File& file = *cached.file;
  REQUIRE_FALSE(file.fault());
  CHECK(file.trailer().footer.size() == fixture.manifest["footer_length"]);
  REQUIRE(file.schema().columns().size() == fixture.manifest["columns"].size());
  for (const SchemaNode* column : file.schema().columns()) {
    const Json& expected = fixture.manifest["columns"][column->firstColumn];
    CHECK(Json(column->path()) == expected["path"]);
    CHECK(Json(nameOf(column->physical())) == expected["physical_type"]);
    CHECK(column->maxDefinition == expected["max_definition_level"]);
    CHECK(column->maxRepetition == expected["max_repetition_level"]);
  }
  REQUIRE(file.rowGroups().size() == fixture.manifest["row_groups"].size());
  for (uint32_t rowGroup = 0; rowGroup < file.rowGroups().size(); ++rowGroup) {
    const Json& group = fixture.manifest["row_groups"][rowGroup];
    CHECK(file.rowGroups()[rowGroup].numRows == group["num_rows"]);
    for (uint32_t column = 0; column < group["chunks"].size(); ++column) {
      const Chunk chunk = file.chunk({rowGroup, column});
      const Json& expected = group["chunks"][column];
      CHECK(chunk.numValues == expected["num_values"]);
      CHECK(chunk.dataPageOffset == expected["data_page_offset"]);
      CHECK(chunk.storedSize == expected["total_compressed_size"]);
      CHECK(chunk.offsetIndex.has_value() == expected.value("has_offset_index", false));
      CHECK(chunk.bloomOffset.value_or(0) == expected.value("bloom_filter_offset", 0U));
    }
  }
}

TEST_CASE("opening reads the trailer, then the footer, and nothing else") {
  Host host(readFixture("samples/tiny.parquet"));
  host.call("open", {{"tail", 8}});
  CHECK(host.reads == std::vector<Span>{{629, 637}, {249, 629}});
}

TEST_CASE("a length that cannot fit is refused before any footer byte is asked for") {
  std::vector<uint8_t> bytes = readFixture("samples/tiny.parquet");
  bytes[631] = 1;
  Host host(bytes);
  const Json fault = host.call("open", {{"tail", 8}})["fault"];
  CHECK(fault["code"] == "bad-footer-length");
  CHECK(fault["start"] == 629);
  CHECK(host.reads == std::vector<Span>{{629, 637}});

  bytes[636] = 'X';
  CHECK(Host(bytes).call("open")["fault"]["code"] == "no-footer");
}

TEST_CASE("a file that is not Parquet is named for what it is") {
  const auto [content, named] =
      GENERATE(table<std::string, std::string>({{"", "empty"},
                                                {"id;name\r\n1;a\r\n", "CSV"},
                                                {"ORCID,name\n", "CSV"},
                                                {"\x1f\x8b\x08\x01", "gzip"},
                                                {"PK\x03\x04", "zip"},
                                                {"\xef\xbb\xbf\n<!DOCTYPE html>", "HTML"},
                                                {"version https://git-lfs.github.com/spec/v1\n", "Git LFS"},
                                                {"PAR1", "cut off"}}));
  const Json fault = Host({content.begin(), content.end()}).call("open")["fault"];
  CHECK_THAT(fault["message"], ContainsSubstring(named));
}

TEST_CASE("what precedes damage in the footer survives it") {
  const FixtureFile fixture("samples/row-groups");
  std::vector<uint8_t> bytes = fixture.bytes;
  const uint64_t third = nodeAt(*fixture.open(), "footer/row_groups/2")["start"];
  bytes[third] = 0x1f;
  Host host(bytes);
  const Json overview = host.call("open");
  CHECK(overview["fault"]["start"] == third);
  CHECK(overview["row_groups"] == 2);
  const std::vector<Json> rows = host.run("rows").lines();
  REQUIRE_FALSE(rows.empty());
  CHECK(rows.back() == fixture.manifest["rows"][rows.size() - 1]);
}

TEST_CASE("a schema that is not one tree, or nests without end, is refused") {
  const SchemaElement leaf{.name = "x", .type = PhysicalType::Int32};
  const auto codeOf = [](const std::vector<SchemaElement>& elements) {
    return faultOf([&] { return Schema(elements); }).code;
  };
  CHECK(codeOf({{.numChildren = 2}, leaf}) == "bad-schema");
  CHECK(codeOf({{.numChildren = 1}, leaf, leaf}) == "bad-schema");
  CHECK(codeOf({{.numChildren = -1}}) == "bad-schema");
  CHECK(codeOf(std::vector<SchemaElement>(100'000, {.numChildren = 1})) == "over-limit");
}

TEST_CASE("a column is found as people type it") {
  const CachedFile awkward(readFixture("cases/awkward-names.parquet"));
  const Schema& schema = awkward.file->schema();
  for (const SchemaNode* column : schema.columns()) CHECK(&findNode(schema, column->dottedName()) == column);
  CHECK(findNode(schema, "\"s.x\"").path() == std::vector<std::string>{"s.x"});
  CHECK(findNode(schema, " S . X ").path() == std::vector<std::string>{"s", "x"});
  CHECK(findNodes(schema, "A, a,,\"K/L\",a").size() == 3);

  const CachedFile tiny(readFixture("samples/tiny.parquet"));
  CHECK(findNode(tiny.file->schema(), "Order ID").name == "order_id");
  CHECK_THAT(faultOf([&] { findNode(tiny.file->schema(), "cuntry"); }).message,
             ContainsSubstring("did you mean country?"));
  CHECK(faultOf([&] { findNode(tiny.file->schema(), "\"country"); }).code == "bad-column");

  CHECK_THAT(faultOf([&] { findNode(tiny.file->schema(), "0"); }).message,
             ContainsSubstring("the file has order_id, "));
  CHECK(findNodes(tiny.file->schema(), " * ").size() == tiny.file->schema().fields().size());

  const CachedFile nested(readFixture("samples/nested.parquet"));
  CHECK(findNode(nested.file->schema(), "items.price").dottedName() == "items.list.element.price");
  CHECK(findNode(nested.file->schema(), "labels.key").dottedName() == "labels.key_value.key");

  const Schema twins(
      {{.numChildren = 2}, {.name = "Id", .type = PhysicalType::Int32}, {.name = "ID", .type = PhysicalType::Int32}});
  CHECK(faultOf([&] { findNode(twins, "id"); }).code == "ambiguous-column");
}

TEST_CASE("a writer's version is read from created_by") {
  CHECK(Writer("parquet-mr version 1.2.8 (build abc)").has(WriterBug::UnderstatedChunk));
  CHECK(Writer("parquet-mr").has(WriterBug::UnderstatedChunk));
  CHECK_FALSE(Writer("parquet-mr version 1.10.0-cdh6").has(WriterBug::CarriedPrefix));
  CHECK(Writer("parquet-cpp version 1.5.1-SNAPSHOT").has(WriterBug::MislabelledCompression));
  CHECK_FALSE(Writer("parquet-cpp-arrow version 1.0.0").has(WriterBug::MislabelledCompression));
}

}  // namespace
}  // namespace underlay::testing
