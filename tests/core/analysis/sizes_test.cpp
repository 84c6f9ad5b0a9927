#include <catch2/catch_test_macros.hpp>
#include <random>

#include "support/host.hpp"

namespace underlay::testing {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> allFixtures() {
  std::vector<fs::path> paths;
  for (const auto& entry : fs::recursive_directory_iterator(UNDERLAY_FIXTURES)) {
    if (entry.path().extension() == ".parquet") paths.push_back(entry.path());
  }
  return paths;
}

Json besides(fs::path path, const char* extension) { return Json::parse(readFile(path.replace_extension(extension))); }

uint64_t sumOf(const Json& parts, const std::vector<std::string>& only = {}) {
  uint64_t sum = 0;
  for (const Json& part : parts) {
    if (only.empty() || std::ranges::contains(only, part["part"].get<std::string>()))
      sum += part["bytes"].get<uint64_t>();
  }
  return sum;
}

void checkAddsUp(Host& host) {
  for (const char* depth : {"footer", "pages"}) {
    const Json sizes = host.call("size_table", {{"depth", depth}});
    uint64_t sum = sumOf(sizes["file"]);
    for (const Json& part : sizes["file"]) CHECK(part["bytes"] <= host.bytes().size());
    for (const Json& column : sizes["columns"]) sum += sumOf(column["parts"]);
    CHECK(sum == host.bytes().size());
  }
}

}  // namespace

TEST_CASE("sizes add up on every fixture, with its keys and without, and each part leads to a node") {
  for (const fs::path& path : allFixtures()) {
    INFO(path);
    Host host(readFile(path));
    host.call("open");
    checkAddsUp(host);
    if (besides(path, ".json")["kind"] == "encrypted") {
      host.call("open", {{"keys", besides(path, ".keys.json")}});
      checkAddsUp(host);
    }
    const Json sizes = host.call("size_table");
    Json parts = sizes["file"];
    for (const Json& column : sizes["columns"])
      parts.insert(parts.end(), column["parts"].begin(), column["parts"].end());
    for (const Json& part : parts) CHECK(host.run("reveal", {{"path", part["path"]}}).failure == Json());
  }
}

TEST_CASE("wherever the footer is damaged, the bytes before it lead to a node") {
  const std::vector<uint8_t> whole = readFixture("samples/tiny.parquet");
  const uint64_t footerLength = Json::parse(readFixture("samples/tiny.json"))["footer_length"];
  size_t followed = 0;
  for (size_t at = whole.size() - 8 - footerLength; at < whole.size(); ++at) {
    INFO(at);
    std::vector<uint8_t> bytes = whole;
    bytes[at] = 0xff;
    Host host(std::move(bytes));
    host.call("open");
    const Json sizes = host.call("size_table");
    for (const Json& part : sizes["file"]) {
      if (part["part"] != "unclaimed") continue;
      CHECK(host.call("reveal", {{"path", part["path"]}})["nodes"].back()["path"] == part["path"]);
      ++followed;
    }
  }
  CHECK(followed > 0);
}

TEST_CASE("a column's pages take what pyarrow says that its chunks do") {
  for (const fs::path& path : allFixtures()) {
    const Json manifest = besides(path, ".json");
    if (manifest["kind"] != "ordinary") continue;
    INFO(path);
    Host host(readFile(path));
    host.call("open");
    const Json sizes = host.call("size_table", {{"depth", "pages"}});
    for (size_t column = 0; column < manifest["columns"].size(); ++column) {
      uint64_t stored = 0;
      for (const Json& group : manifest["row_groups"])
        stored += group["chunks"][column]["total_compressed_size"].get<uint64_t>();
      CHECK(sumOf(sizes["columns"][column]["parts"],
                  {"dictionary", "page_headers", "levels", "values", "levels_and_values"}) == stored);
    }
  }
}

TEST_CASE("whatever byte is damaged, sizes add up, a diff accounts for all, and advice does not fail") {
  std::mt19937 random(8);  // NOLINT(bugprone-random-generator-seed): a failure must repeat.
  for (const char* name : {"samples/sorted.parquet", "samples/nested.parquet", "samples/pages-v2.parquet"}) {
    Host sound(readFixture(name));
    const auto footer = sound.call("open")["footer"]["start"].get<size_t>();
    for (int round = 0; round < 120; ++round) {
      std::vector<uint8_t> bytes = sound.bytes();
      const size_t from = round % 3 == 0 ? 0 : footer;
      const size_t at = from + random() % (bytes.size() - from);
      bytes[at] = static_cast<uint8_t>(random());
      INFO(name << ", byte " << at << " = " << int{bytes[at]});
      Host host(bytes);
      host.runsHostile = round % 4 == 0;
      const bool readable = host.call("open")["readable"];
      checkAddsUp(host);
      if (!readable) continue;
      const Json diff = host.call("diff_table", {{"other", host.openOther(sound.bytes())}});
      int64_t delta = 0;
      for (const Json& change : diff["sizes"]) delta += change["delta"].get<int64_t>();
      CHECK(delta == 0);
      CHECK(host.run("advise").failure == Json());
    }
  }
}

TEST_CASE("no small file gets advice") {
  for (const fs::path& path : allFixtures()) {
    INFO(path);
    Host host(readFile(path));
    if (host.call("open")["readable"] == false) continue;
    const auto advice = host.run("advise");
    CHECK(advice.failure == Json());
    CHECK(advice.bulk == "");
  }
}

}  // namespace underlay::testing
