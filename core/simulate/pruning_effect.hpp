#pragma once

#include "prune/pruning_state.hpp"

namespace underlay {

/// What switching one kind of pruning on or off does to the rows that must be read. Where it rules out nothing, the
/// sentence gives the reason from this file's metadata. The query has a condition, and both kinds have been loaded.
std::string pruningEffect(const PruningState& pruning, Pruning before, Pruning after);

}  // namespace underlay
