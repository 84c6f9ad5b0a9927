#pragma once

#include "prune/pruning_state.hpp"

namespace underlay {

/// Whether DuckDB would fetch some columns only for the row groups in which a row passes the others.
bool hasFirstFilter(const Query& query);

/// The ranges that DuckDB really fetches in order to have the chunks of one round. With `isFirst`, that round is of the
/// condition's columns. It has read the file from `metadataStart` on.
std::vector<RequestedRange> duckDbBuffers(const PruningState& pruning, const std::vector<RequestedRange>& round,
                                          bool isFirst, uint64_t metadataStart);

}  // namespace underlay
