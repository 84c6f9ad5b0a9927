#include "harness.hpp"
#include "support/host.hpp"

using namespace underlay;

// An input is the text of a condition. Whatever parses must match the same rows with and without pruning.
FUZZ_TARGET(condition) {
  static testing::Host host(testing::readFixture("cases/pruning-indexed.parquet"));
  static const Json overview = host.call("open");
  Json params{{"where", asText(input)}, {"columns", "id"}, {"run", true}};
  const testing::Outcome pruned = host.run("scan", params);
  if (!pruned.failure.is_null()) {
    testing::demand(pruned.failure["kind"] == "misuse" && pruned.failure["end"].is_number(), "a refusal has a place");
    return;
  }
  params["prune"] = "none";
  testing::demand(pruned.faults.empty(), "the plan holds all that decoding needs");
  testing::demand(pruned.result["matches"] == host.call("scan", params)["matches"], "pruning loses no row");
}
