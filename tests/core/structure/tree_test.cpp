#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <ranges>
#include <set>

#include "support/fixture_files.hpp"
#include "support/random.hpp"

namespace underlay::testing {
namespace {

using Catch::Matchers::ContainsSubstring;

/// The children of every node that lie in its space cover it exactly, and no two nodes share a path.
void requireTiling(const std::vector<Json>& nodes) {
  struct Open {
    const Json* node;
    std::optional<uint64_t> covered;
  };
  std::vector<Open> chain;
  std::set<std::string> paths;
  const auto closeTo = [&](size_t depth) {
    for (; chain.size() > depth; chain.pop_back()) {
      const auto& [node, covered] = chain.back();
      if (covered && *covered != (*node)["end"]) FAIL("its children end at " << *covered << ": " << dump(*node));
    }
  };
  for (const Json& node : nodes) {
    closeTo(node["depth"]);
    if (!paths.insert(node["path"]).second) FAIL("a path is used twice: " << dump(node));
    if (!chain.empty() && (*chain.back().node)["space"] == node["space"]) {
      if (node["start"] != chain.back().covered.value_or((*chain.back().node)["start"]))
        FAIL("a gap or overlap before " << dump(node));
      chain.back().covered = node["end"].get<uint64_t>();
    }
    chain.push_back({&node, std::nullopt});
  }
  closeTo(0);
}

/// A node is found again by its path and by its bytes, it is explained, and its links lead somewhere.
void requireReachable(Host& host, const Json& node, bool linksMustHold) {
  CAPTURE(dump(node));
  const Json found = host.call("reveal", {{"path", node["path"]}})["nodes"].back();
  REQUIRE((found["path"] == node["path"] && found["start"] == node["start"] && found["end"] == node["end"]));
  if (node["start"] != node["end"]) {
    const Json chain = host.call("reveal", {{"offset", node["start"]}, {"space", node["space"]}})["nodes"];
    REQUIRE(chain.at(node["depth"].get<size_t>())["path"] == node["path"]);
  }
  const Json explanation = host.call("explain", {{"path", node["path"]}});
  CHECK(explanation["meaning"] != "");
  if (!linksMustHold) return;
  for (const Json& link : explanation["links"])
    CHECK(host.call("reveal", {{"path", link["path"]}})["nodes"].back()["path"] == link["path"]);
}

void requireWholeTree(const FixtureFile& fixture, bool runsHostile) {
  CAPTURE(fixture.name);
  const auto host = fixture.open();
  host->runsHostile = runsHostile;
  const Outcome tree = host->run("tree", {{"path", ""}, {"depth", "all"}});
  REQUIRE(tree.failure.is_null());
  CHECK(tree.faults == std::vector<Json>{});
  const std::vector<Json> nodes = tree.lines();
  CHECK(nodes.at(0)["end"] == fixture.bytes.size());
  requireTiling(nodes);
  std::set<std::string> kinds;
  Random random(nodes.size());
  for (const Json& node : nodes) {
    if (kinds.insert(node["kind"]).second || random.below(nodes.size()) < 15)
      requireReachable(*host, node, fixture.manifest["kind"] == "ordinary");
  }
}

/// Takes every fourth fixture, so that the four parts can run side by side.
void requireWholeTrees(size_t part) {
  const std::vector<std::string> names = fixtureNames();
  for (size_t at = part; at < names.size(); at += 4) requireWholeTree(FixtureFile(names[at]), at % 7 == 0);
}

TEST_CASE("every byte of every space belongs to one leaf (1 of 4)") { requireWholeTrees(0); }
TEST_CASE("every byte of every space belongs to one leaf (2 of 4)") { requireWholeTrees(1); }
TEST_CASE("every byte of every space belongs to one leaf (3 of 4)") { requireWholeTrees(2); }
TEST_CASE("every byte of every space belongs to one leaf (4 of 4)") { requireWholeTrees(3); }

void requireTilingAfterDamage(const std::string& name) {
  const FixtureFile fixture(name);
  Random random(7);
  for (int round = 0; round < 40; ++round) {
    std::vector<uint8_t> bytes = fixture.bytes;
    const uint32_t offset = random.below(bytes.size());
    if (round % 8 == 0) {
      bytes.resize(offset + 1);
    } else {
      bytes[offset] = static_cast<uint8_t>(random.bits(8));
    }
    CAPTURE(fixture.name, round, offset);
    Host host(bytes);
    host.runsHostile = round % 3 == 0;
    host.call("open");
    const Outcome tree = host.run("tree", {{"path", ""}, {"depth", "all"}});
    REQUIRE(tree.failure == nullptr);
    requireTiling(tree.lines());
    requireReachable(host, host.call("reveal", {{"offset", offset}})["nodes"].back(), false);
  }
}

TEST_CASE("a damaged file is still tiled: tiny") { requireTilingAfterDamage("samples/tiny"); }
TEST_CASE("a damaged file is still tiled: version 2 pages") { requireTilingAfterDamage("samples/pages-v2"); }
TEST_CASE("a damaged file is still tiled: a row across pages") {
  requireTilingAfterDamage("cases/legacy-row-across-pages");
}
TEST_CASE("a damaged file is still tiled: inline metadata") {
  requireTilingAfterDamage("cases/legacy-inline-metadata");
}

TEST_CASE("a field is read bit by bit, and an offset leads to its target") {
  const auto host = FixtureFile("samples/tiny").open();
  CHECK(host->call("explain", {{"path", "footer_length"}})["readings"][0]["text"] ==
        "little-endian: 124 + 1 × 256 = 380");

  // pyarrow puts this chunk at 99. Field 9 follows field 7, and 99 zigzags to 198.
  const Json offset = host->call("explain", {{"path", "footer/row_groups/0/columns/1/meta_data/data_page_offset"}});
  CHECK(offset["readings"][0]["hex"] == "26");
  CHECK(offset["readings"][0]["fields"] ==
        Json::parse(R"([{"bits":"0010","meaning":"id delta 2"},{"bits":"0110","meaning":"type 6: i64"}])"));
  CHECK(offset["readings"][1]["hex"] == "c6 01");
  CHECK(offset["readings"][1]["text"] == "varint: 70 + 1 × 128 = 198; zigzag: 198 ÷ 2 = 99");
  CHECK(offset["links"][0]["path"] == "row_group/0/column/1/page/0");
}

TEST_CASE("a value's byte leads to its row") {
  const FixtureFile fixture("samples/tiny");
  const auto host = fixture.open();
  const std::array<uint8_t, 2> stored{8600 % 256, 8600 / 256};
  const auto offset =
      std::ranges::search(fixture.bytes | std::views::take(249) | std::views::reverse, stored | std::views::reverse)
          .end()
          .base();
  const Json node = host->call("reveal", {{"offset", offset - fixture.bytes.begin()}})["nodes"].back();
  CHECK(node["value"] == 8600);
  CHECK(host->call("explain", {{"path", node["path"]}})["cell"] ==
        Json::parse(R"({"row":2,"column":2,"field":2,"last_row":2,"rows":[2]})"));
}

TEST_CASE("the values of a page that fails its checksum are marked as damaged") {
  FixtureFile fixture("samples/pages-v2");
  const std::string page = "row_group/0/column/0/page/0";
  const uint64_t last = nodeAt(*fixture.open(), page)["end"].get<uint64_t>() - 1;
  fixture.bytes[last] ^= 1;
  const auto host = fixture.open();
  CHECK(nodeAt(*host, page)["fault"]["code"] == "checksum-mismatch");
  CHECK(host->call("reveal", {{"offset", last}})["nodes"].back()["tone"] == "damaged");
}

TEST_CASE("Snappy's copies link to the bytes that they repeat") {
  const auto host = FixtureFile("cases/codec-snappy-v1").open();
  int copies = 0;
  for (const Json& node : host->run("tree", {{"path", "row_group/0"}, {"depth", "all"}, {"space", "file"}}).lines()) {
    if (node["kind"] != "copy" || ++copies > 20) continue;
    const Json links = host->call("explain", {{"path", node["path"]}})["links"];
    const std::string produced = host->run("bytes", links.at(0)["span"]).bulk;
    CHECK((!produced.empty() && produced == host->run("bytes", links.at(1)["span"]).bulk));
  }
  CHECK(copies > 0);
}

TEST_CASE("unknown fields, copies of metadata and summaries are named") {
  CHECK_THAT(FixtureFile("cases/unknown-fields").open()->run("tree", {{"path", "footer"}, {"depth", "all"}}).bulk,
             ContainsSubstring("unknown field"));
  CHECK_THAT(FixtureFile("cases/legacy-inline-metadata").open()->run("tree", {{"path", ""}, {"depth", "all"}}).bulk,
             ContainsSubstring("metadata_copy"));
  Host summary(readFixture("cases/summary-metadata.parquet"));
  CHECK_THAT(summary.call("open")["notes"].at(0), ContainsSubstring("summary file"));
  CHECK_FALSE(summary.run("tree", {{"path", ""}, {"depth", "all"}}).bulk.contains("column_chunk"));
}

TEST_CASE("painting the end of a remote chunk does not walk to it") {
  // A page of 200,000 bytes, and then the same again, in a file whose footer is gone.
  std::vector<uint8_t> page = fromHex("15 02 15 80 b5 18 15 80 b5 18 00");
  page.resize(page.size() + 200'000);
  std::vector<uint8_t> bytes{'P', 'A', 'R', '1'};
  for (int copy = 0; copy < 2; ++copy) bytes.insert(bytes.end(), page.begin(), page.end());
  Host host(bytes, true);
  host.call("open", {{"tail", 100}});
  host.reads.clear();
  const Json window = {{"space", "file"}, {"start", bytes.size() - 100}, {"end", bytes.size()}};
  CHECK(host.call("paint", window)["leaves"].at(0)["start"] == 4);
  CHECK(host.reads.empty());
  host.call("reveal", {{"offset", bytes.size() - 1}});
  CHECK(host.call("paint", window)["leaves"].at(0)["start"] == bytes.size() - 200'000);
}

TEST_CASE("the map and the painted leaves cover the file") {
  const FixtureFile fixture("samples/sorted");
  const auto host = fixture.open();
  const Json map = host->call("map", {{"start", 0}, {"end", fixture.bytes.size()}, {"buckets", GENERATE(10, 2000)}});
  // Painting starts again after every missing range, so the hostile driver gets a smaller window.
  host->call("paint", {{"start", 1000}, {"end", 2500}});
  host->runsHostile = false;
  for (const Json& spans :
       {map["segments"], host->call("paint", {{"start", 0}, {"end", fixture.bytes.size()}})["leaves"]}) {
    uint64_t covered = 0;
    for (const Json& span : spans) covered = span["start"] == covered ? span["end"].get<uint64_t>() : UINT64_MAX;
    CHECK(covered == fixture.bytes.size());
  }
}

TEST_CASE("a chunk's negative count of values is shown as it is stored") {
  FixtureFile fixture("samples/tiny");
  const Json count = nodeAt(*fixture.open(), "footer/row_groups/0/columns/0/meta_data/num_values");
  // In zigzag, 9 is -5.
  fixture.bytes[count["end"].get<size_t>() - 1] = 9;
  const Json fact = fixture.open()->call("explain", {{"path", "row_group/0/column/0"}})["facts"][0];
  CHECK(fact["label"] == "Values");
  CHECK(fact["text"] == "-5");
}

}  // namespace
}  // namespace underlay::testing
