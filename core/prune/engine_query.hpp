#pragma once

#include "prune/pruning_state.hpp"

namespace underlay {

/// Limits a query's predicate pushdown to what that engine was seen to do, and adds the columns that it also reads.
void adaptToEngine(Query& query, const File& file, PruningRules rules);

}  // namespace underlay
