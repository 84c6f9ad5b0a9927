#pragma once

#include "prune/pruning_state.hpp"

namespace underlay {

/// Whether DuckDB would fetch some columns only for the row groups in which a row passes the others.
bool hasFirstFilter(const Query& query);

/// The ranges that DuckDB really fetches of a row group, whose `chunks` are those of the query's columns. With
/// `isFirst`, it needs only the condition's. It has read the file from `metadataStart` on.
std::vector<Span> duckDbBuffers(const Query& query, const std::vector<Span>& chunks, bool isFirst,
                                uint64_t metadataStart);
/// The same for each row group of a round.
std::vector<RequestedRange> duckDbBuffers(const PruningState& pruning, const std::vector<RequestedRange>& round,
                                          bool isFirst, uint64_t metadataStart);

}  // namespace underlay
