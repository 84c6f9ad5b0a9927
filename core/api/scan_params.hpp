#pragma once

#include "api/engine_state.hpp"
#include "protocol/scan.hpp"
#include "scan/run.hpp"

// The parameters that `scan` and the operations on pruning share.
namespace underlay {

Pruning parsePruning(std::string_view typed);
Choices choicesOf(const protocol::ScanParams& params);
ScanOptions scanOptions(const protocol::ScanParams& params, uint64_t fileSize);
protocol::Strategy translate(const Strategy& strategy);
Query queryOf(const Schema& schema, const protocol::QueryParams& params);
/// The planner of `columns` and `where`. The latest few are kept, so that changing a strategy reads nothing again.
std::shared_ptr<Planner> plannerFor(LoadedFile& file, const protocol::ScanParams& params);

}  // namespace underlay
