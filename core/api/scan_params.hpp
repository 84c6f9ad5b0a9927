#pragma once

#include "api/operation.hpp"
#include "scan/run.hpp"

// The parameters that `scan` and the operations on pruning share; see lib/protocol/scan.ts.
namespace underlay {

Choices choicesOf(const Json& params);
ScanOptions scanOptions(const Json& params, uint64_t fileSize);
Json strategyToJson(const Strategy& strategy);
/// The planner of `columns` and `where`. The latest few are kept, so that changing a strategy reads nothing again.
std::shared_ptr<Planner> plannerFor(LoadedFile& file, const Json& params);

}  // namespace underlay
