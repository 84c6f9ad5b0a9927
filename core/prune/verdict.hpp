#pragma once

#include <functional>

#include "filter/condition.hpp"
#include "prune/pruning_rules.hpp"
#include "values/bounds.hpp"

// What statistics say of a predicate or a condition. Where they are unreliable, the answer is to read.
namespace underlay {

/// What is known of one column in some rows: those of a page, a chunk, a file, a partition or a manifest's entry. It is
/// believed, so whoever supplies it leaves out what is unreliable, such as a minimum above the maximum.
struct ValueSummary {
  /// In the type of the predicate's column.
  Bounds bounds;
  /// Nulls included.
  std::optional<uint64_t> valueCount = {};
  /// For a source that says so without counting, as a ColumnIndex can.
  bool isAllNull = false;
};

struct Verdict {
  bool mayMatch = true;
  /// A clause, for people.
  std::string_view why;
  Bounds bounds;
  /// Why we would read what an engine's rules skip, as a clause; otherwise empty.
  std::string_view risk = {};
};

struct ConditionVerdict {
  bool mayMatch = true;
  /// If no row can match: predicates that together rule them all out.
  std::vector<DecidingPredicate> reasons = {};

  void intersect(ConditionVerdict other);
  void unite(ConditionVerdict other);
};

Verdict judge(const Predicate& predicate, const ValueSummary& summary);
ConditionVerdict judge(const Condition& condition, const std::function<ValueSummary(const SchemaNode&)>& summaryOf);

/// These two summarise what a file states, and allow for its writer's known bugs or follow an engine's rules.
Verdict judgeChunk(const File& file, const Chunk& chunk, const Predicate& predicate,
                   PruningRules rules = PruningRules::Cautious);
/// `index` is reliable, and the page has `rows` rows.
Verdict judgePage(const File& file, const ColumnIndex& index, size_t page, uint64_t rows, const Predicate& predicate,
                  PruningRules rules = PruningRules::Cautious);
/// Whether DuckDB or Spark could treat a NaN in this chunk otherwise than the predicate does.
bool enginesMayDifferOnNan(const File& file, const Chunk& chunk, const Predicate& predicate);
/// The warning for a plan that skips something despite a Verdict's `risk`.
std::string riskWarning(std::string_view risk);

/// One value to look for in a Bloom filter.
struct BloomKey {
  std::vector<uint8_t> value;
  uint64_t hash = 0;
};

/// Why no Bloom filter can answer the predicate, as a clause; empty when one can.
std::string_view whyBloomCannotAnswer(const Predicate& predicate);
/// None when no filter can answer.
std::vector<BloomKey> bloomKeys(const Predicate& predicate);

}  // namespace underlay
