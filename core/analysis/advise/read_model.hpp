#pragma once

#include "analysis/advise/rewrite.hpp"

namespace underlay::advise {

struct SimulatedRead {
  Plan plan;
  /// The footer, indexes, filters and pages that the query uses, without what the engine fetches on a guess.
  double neededBytes = 0;
  double rowGroups = 0;
  /// The share of the rows that it decodes.
  double share = 1;
};

/// The condition's columns whose Bloom filters an engine would probe.
Columns filterableColumns(const Query& query, const Study& study);
/// Lays out the file that a rewrite would give, and simulates an engine's read of it.
SimulatedRead simulateRead(const Review& review, const Study& study, const Rewrite& rewrite, const Query& query,
                           const Strategy& strategy);

}  // namespace underlay::advise
