#pragma once

#include "prune/pruning_state.hpp"
#include "simulate/plan.hpp"

namespace underlay {

/// For a condition-first plan: what the other columns must supply, once the matching rows are known.
struct Matched {
  /// As whole chunks, and by page.
  RequestedRanges chunks;
  RequestedRanges pages;
};

/// Plans one query under any strategy. It reads only metadata, and that once, so trying another strategy is cheap.
///
///     Planner planner(file, parseQuery(file.schema(), columns, where));  // keep it between a job's calls
///     const Plan plan = planner.plan(strategy, network);                  // throws Missing or Pause
class Planner {
 public:
  /// How far a plan goes. A real read takes one stage at a time, since each needs the bytes of the one before.
  enum class Stage : uint8_t { Footer, Indexes, Filters, Data };

  Planner(const File& file, Query query) : pruning_(file, std::move(query)) {}

  PruningState& pruning() [[clang::lifetimebound]] { return pruning_; }
  /// Call it when `pruning()` has stopped using an index.
  void forgetRanges() { lists_.clear(); }
  /// Without `matched`, a condition-first plan ends with the condition's columns.
  Plan plan(Work& work, const Strategy& strategy, const Network& network, Stage until = Stage::Data,
            const Matched* matched = nullptr);

 private:
  /// The requested ranges of each round, with the options that decide them.
  struct Lists {
    Strategy options;
    RequestedRanges indexes = {};
    RequestedRanges filters = {};
    RequestedRanges data = {};
  };

  Lists& listsFor(const Strategy& strategy) [[clang::lifetimebound]];
  RequestedRanges requestIndexes(const Strategy& options);
  RequestedRanges requestFilters(Work& work, const Strategy& options);
  RequestedRanges requestData(Work& work, const Strategy& options);

  PruningState pruning_;
  std::vector<Lists> lists_;
};

}  // namespace underlay
