#pragma once

#include "analysis/advise/advice.hpp"
#include "simulate/planner.hpp"

namespace underlay::advise {

/// Reads what adviseOnQuery needs: the probed blocks of Bloom filters. Throws Missing or Pause.
void prepareQuery(Work& work, Planner& planner);
/// Sorting, Bloom filters and the page index, as far as they would help the planner's condition.
void adviseOnQuery(Work& work, Review& review, Planner& planner, const Network& network);
/// Without a condition, a page index is worth asking for only where the file is plainly sorted.
void adviseOnPageIndex(Review& review);

}  // namespace underlay::advise
