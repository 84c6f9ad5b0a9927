#include <catch2/catch_test_macros.hpp>
#include <random>
#include <set>

#include "bytes/code_table.hpp"
#include "support/host.hpp"
#include "text/format.hpp"

using namespace underlay;
using testing::Host;
using testing::readFixture;

namespace {

std::string textOf(const std::filesystem::path& path) { return std::string(asText(testing::readFile(path))); }

const std::filesystem::path kRoot = std::filesystem::path(UNDERLAY_FIXTURES).parent_path();

testing::Outcome checked(std::vector<uint8_t> bytes, const Json& params = Json::object(), bool runsHostile = true) {
  Host host(std::move(bytes));
  host.runsHostile = runsHostile;
  host.call("open");
  return host.run("check", params);
}

std::vector<Json> pagesOf(const std::vector<uint8_t>& bytes) {
  Host host(bytes);
  host.call("open");
  return host.run("pages").lines();
}

/// Changes each byte in turn.
void damageEveryByte(const std::string& name, std::mt19937& random) {
  const std::vector<uint8_t> original = readFixture(name + ".parquet");
  const std::vector<Json> pages = pagesOf(original);
  for (size_t offset = 0; offset < original.size(); ++offset) {
    std::vector<uint8_t> bytes = original;
    // Half of the changes are of one bit, which leaves more of a structure standing.
    bytes[offset] ^= random() % 2 == 0 ? 1 << random() % 8 : 1 + random() % 255;
    CAPTURE(name, offset, bytes[offset]);
    const testing::Outcome outcome = checked(bytes, Json::object(), offset % 11 == 0);
    REQUIRE(outcome.failure.is_null());
    bool isPointedAt = false;
    for (const Json& finding : outcome.lines()) {
      CAPTURE(dump(finding));
      REQUIRE((finding["start"] <= finding["end"] && finding["end"] <= bytes.size() && finding["code"] != "damaged"));
      isPointedAt |= finding["severity"] == "error" && finding["start"] <= offset && offset < finding["end"];
    }
    const bool isChecksummed = std::ranges::any_of(pages, [&](const Json& page) {
      return page["crc"] == "ok" && page["body_start"] <= offset && offset < page["end"];
    });
    if (isChecksummed) REQUIRE(isPointedAt);
  }
}

}  // namespace

TEST_CASE("check: any one damaged byte is survived, and is pointed at in a checksummed page") {
  std::mt19937 random(6);
  for (const char* name : {"samples/pages-v2", "cases/codec-snappy-v1", "cases/codec-zstd-v2"}) {
    REQUIRE(pagesOf(readFixture(std::string(name) + ".parquet")).at(0)["crc"] == "ok");
    damageEveryByte(name, random);
  }
}

namespace {

/// Every fourth small fixture, so that ctest can run the quarters side by side.
void damageSmallFixtures(size_t quarter) {
  std::mt19937 random(6);
  std::set<std::string> small;
  for (const auto& entry : std::filesystem::directory_iterator(kRoot / "fixtures/cases")) {
    if (entry.path().extension() == ".parquet" && entry.file_size() <= 1200) small.insert(entry.path().stem());
  }
  REQUIRE(small.size() > 30);
  for (size_t index = 0; const std::string& name : small) {
    if (index++ % 4 == quarter) damageEveryByte("cases/" + name, random);
  }
}

}  // namespace

TEST_CASE("check: any one damaged byte of a small file is survived (1 of 4)") { damageSmallFixtures(0); }
TEST_CASE("check: any one damaged byte of a small file is survived (2 of 4)") { damageSmallFixtures(1); }
TEST_CASE("check: any one damaged byte of a small file is survived (3 of 4)") { damageSmallFixtures(2); }
TEST_CASE("check: any one damaged byte of a small file is survived (4 of 4)") { damageSmallFixtures(3); }

TEST_CASE("check: it finds its place again after each damaged header") {
  std::vector<uint8_t> bytes = readFixture("samples/pages-v2.parquet");
  const std::vector<Json> pages = pagesOf(bytes);
  bytes[pages[0]["start"]] = 0xff;
  bytes[pages[2]["body_start"]] ^= 1;
  const std::vector<Json> findings = checked(bytes).lines();
  REQUIRE(findings.size() == 2);
  CHECK(findings[0]["code"] == "bad-page-header");
  CHECK(findings[0]["start"] == pages[0]["start"]);
  CHECK(findings[1]["code"] == "checksum-mismatch");
  CHECK(findings[1]["end"] == pages[2]["end"]);
}

TEST_CASE("check: repeats past the limit are counted") {
  std::vector<uint8_t> bytes = readFixture("samples/pages-v2.parquet");
  const std::vector<Json> pages = pagesOf(bytes);
  for (const Json& page : pages) bytes[page["body_start"]] ^= 1;
  const testing::Outcome outcome = checked(bytes, {{"repeats", 3}});
  const std::vector<Json> findings = outcome.lines();
  REQUIRE(findings.size() == 3);
  CHECK(findings[2]["more"] == pages.size() - 3);
  CHECK(outcome.result["errors"] == pages.size());
}

TEST_CASE("check: the footer's check reads nothing") {
  Host host(readFixture("samples/sorted.parquet"));
  host.call("open", {{"tail", 8}});
  const uint64_t opening = host.bytesRead();
  CHECK(host.call("check", {{"footer_only", true}})["errors"] == 0);
  CHECK(host.bytesRead() == opening);
}

TEST_CASE("check: docs/findings.md lists the table of rules") {
  const std::string page = textOf(kRoot / "docs/findings.md");
  size_t rules = 0;
  for (const check::Rule& rule : check::codeTable()) {
    if (rule.text.empty()) continue;
    ++rules;
    CAPTURE(rule.code);
    CHECK(page.contains(format("\n| `{}` | {} | {} |", rule.code, nameOf(rule.severity), rule.text)));
  }
  size_t listed = 0;
  for (const char* severity : {"` | error | ", "` | warning | ", "` | note | "}) {
    for (size_t at = page.find(severity); at != std::string::npos; at = page.find(severity, at + 1)) ++listed;
  }
  CHECK(listed == rules);
}
