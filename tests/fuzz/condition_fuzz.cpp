#include "filter/binding.hpp"
#include "harness.hpp"
#include "prune/verdict.hpp"
#include "support/fixture_files.hpp"

using namespace underlay;

// An input is the text of a condition. Whatever parses must match the same rows with and without pruning, and
// fold to what a row of nulls gives in a file that has none of its columns.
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

  static const testing::CachedFile cached(testing::readFixture("cases/pruning-indexed.parquet"));
  const Schema& table = cached.file->schema();
  const std::optional<Condition> whole = parseCondition(table, asText(input));
  const auto onNull = [&](uint32_t predicate) { return ConditionVerdict{whole->predicates[predicate].acceptsNull}; };
  const bool nullsMatch = !whole || whole->combine(onNull, whole->root).mayMatch;
  const BoundCondition folded =
      bindCondition(parseCondition(asText(input)), table, [](const SchemaNode&) { return ColumnBinding{}; });
  testing::demand(!folded.condition && folded.matchesNoRow != nullsMatch, "absent columns fold as nulls");
}
