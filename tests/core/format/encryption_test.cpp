#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "support/fixture_files.hpp"

namespace underlay::testing {
namespace {

TEST_CASE("without keys an encrypted footer names its algorithm and key, and its modules are located") {
  const FixtureFile fixture("cases/encrypted-columns");
  Host host(fixture.bytes);
  const Json overview = host.call("open");
  CHECK(overview["fault"]["kind"] == "unsupported");
  CHECK(overview["fault"]["code"] == "missing-key");
  CHECK(overview["encryption"]["algorithm"] == "AES_GCM_V1");
  CHECK(fixture.keys["keys"].contains(overview["encryption"]["key_ids"][0]["id"]));
  CHECK(nodeAt(host, "footer~encrypted/tag")["end"] == fixture.bytes.size() - 8);
  const Outcome tree = host.run("tree", {{"path", ""}, {"depth", "all"}});
  CHECK(tree.faults.empty());
  const std::vector<Json> nodes = tree.lines();
  // With the keys, the footer says where every module is. The search must find the same ones, past plaintext indexes.
  const auto noncesIn = [](const std::vector<Json>& listed) {
    std::vector<Json> starts;
    for (const Json& node : listed) {
      if (node["kind"] == "nonce" && node["space"] == "file") starts.push_back(node["start"]);
    }
    return starts;
  };
  CHECK(noncesIn(nodes).size() > 2);
  CHECK(noncesIn(nodes) == noncesIn(fixture.open()->run("tree", {{"path", ""}, {"depth", "all"}}).lines()));
}

TEST_CASE("without keys a plaintext footer's other columns are readable") {
  const FixtureFile fixture("cases/encrypted-plaintext-footer");
  Host host(fixture.bytes);
  CHECK(host.call("open")["fault"].is_null());
  const Outcome rows = host.run("rows");
  REQUIRE_FALSE(rows.faults.empty());
  for (const Json& fault : rows.faults) CHECK(fault["code"] == "missing-key");
  const Json first = rows.lines().at(0);
  CHECK((!first.empty() && first.size() < fixture.manifest["rows"][0].size()));
  for (const auto& [name, value] : first.items()) CHECK(value == fixture.manifest["rows"][0][name]);
}

TEST_CASE("a wrong key, or a wrong or missing AAD prefix, is named") {
  const FixtureFile fixture(GENERATE("cases/encrypted-columns", "cases/encrypted-plaintext-footer"));
  Json keys = fixture.keys;
  for (Json& key : keys["keys"]) key = std::string(32, '7');
  CHECK(Host(fixture.bytes).call("open", {{"keys", keys}})["fault"]["code"] == "wrong-key");

  const FixtureFile supplied("cases/encrypted-aad-supplied");
  keys = supplied.keys;
  keys["aad_prefix"] = "another file";
  CHECK(Host(supplied.bytes).call("open", {{"keys", keys}})["fault"]["code"] == "wrong-key");
  keys.erase("aad_prefix");
  CHECK(Host(supplied.bytes).call("open", {{"keys", keys}})["fault"]["code"] == "missing-aad-prefix");
}

TEST_CASE("a malformed key is refused without being repeated") {
  const Outcome outcome =
      Host(readFixture("cases/encrypted-uniform.parquet")).run("open", {{"keys", {{"keys", {{"kf", "c0ffee"}}}}}});
  CHECK(outcome.failure["code"] == "bad-key");
  CHECK_FALSE(dump(outcome.failure).contains("c0ffee"));
}

TEST_CASE("a page that fails its tag is never shown as data") {
  FixtureFile fixture("cases/encrypted-uniform");
  const std::string space = "row_group/0/column/0/page/0/body~encrypted/ciphertext";
  fixture.bytes[nodeAt(*fixture.open(), space)["start"]] ^= 1;
  const auto host = fixture.open();
  CHECK(host->run("bytes", {{"space", space}, {"start", 0}, {"end", 8}}).failure["code"] == "bad-tag");
  CHECK(host->call("cells", {{"from", 0}, {"count", 1}, {"fields", {0}}})["rows"][0][0]["fault"]["code"] == "bad-tag");
}

}  // namespace
}  // namespace underlay::testing
