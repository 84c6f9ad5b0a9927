#pragma once

#include "filter/condition.hpp"
#include "prune/pruning_rules.hpp"
#include "values/bounds.hpp"

namespace underlay {

/// Whether an engine tests this predicate against sound bounds. `isConstant` says that the two are equal.
bool enginePrunesBy(const Predicate& predicate, PruningRules rules, bool isConstant);
/// The statistics that an engine goes by for this predicate, true or not. Its minimum may lie above its maximum.
Bounds boundsForEngine(const File& file, const Statistics& statistics, const Predicate& predicate, PruningRules rules);

}  // namespace underlay
