#pragma once

#include <cstdio>
#include <cstdlib>

#include "codec/checksum.hpp"
#include "support/host.hpp"
#include "targets.hpp"

// For targets whose input stands in for one part of a fixture. Its first byte chooses the fixture.
namespace underlay::testing {

inline void require(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "Broken: %s\n", what);
  std::abort();
}

struct Specimen {
  std::vector<uint8_t> bytes;
  Span pages;
  /// With the Bloom filters.
  Span indexes;
  Span footer;
};

inline std::vector<Specimen> specimens(std::initializer_list<const char*> names) {
  std::vector<Specimen> all;
  for (const std::string name : names) {
    Host host(readFixture(name + ".parquet"));
    const Json footer = host.call("open")["footer"];
    uint64_t pagesEnd = 4;
    for (const Json& page : host.run("pages").lines()) pagesEnd = std::max(pagesEnd, page["end"].get<uint64_t>());
    all.push_back({host.bytes(), {4, pagesEnd}, {pagesEnd, footer["start"]}, {footer["start"], footer["end"]}});
  }
  return all;
}

/// The specimen with the start of `part` overwritten.
inline std::vector<uint8_t> overlaid(const Specimen& specimen, Span part, Bytes input) {
  std::vector<uint8_t> bytes = specimen.bytes;
  std::copy_n(input.begin(), std::min<size_t>(input.size(), part.size()), bytes.begin() + part.start);
  return bytes;
}

/// Runs `tree`, `rows` and `check`, and holds them against each other.
inline void readEveryWay(std::vector<uint8_t> bytes, const Json& opening = Json::object()) {
  Host host(std::move(bytes));
  host.call("open", opening);
  // The tree takes several times as long as the rest, so only a fixed share of inputs pays for it.
  if (crc32Of(host.bytes()) % 4 == 0) {
    require(host.run("tree", {{"path", ""}, {"depth", 7}, {"space", "file"}}).failure.is_null(),
            "any bytes have a tree");
  }
  const Outcome rows = host.run("rows", {{"limit", 30}});
  const Outcome check = host.run("check", {{"repeats", 3}, {"properties", true}});
  for (const char* operation : {"original", "row_group_facts", "chunk_lines", "dictionary"}) host.run(operation);
  host.run("rows", {{"limit", 30}, {"csv", "spreadsheet"}});
  require(check.failure.is_null(), "the check goes on past every fault");
  for (const Json& finding : check.lines()) {
    require(finding["start"] <= finding["end"] && finding["end"] <= host.bytes().size(), "a finding lies in the file");
    require(finding["code"] != "damaged", "every fault's code has a rule");
  }
  const bool passes =
      check.result["errors"] == 0 && check.result["unread"].empty() && !check.bulk.contains("external-chunk");
  require(!passes || (rows.failure.is_null() && rows.faults.empty()), "a file that passes the check can be read");
}

}  // namespace underlay::testing
