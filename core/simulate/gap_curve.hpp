#pragma once

#include <functional>

#include "simulate/planner.hpp"

namespace underlay {

/// Plans one strategy at each of a range of coalescing gaps, for 1, 4 and 16 connections.
class GapCurve {
 public:
  /// `planner` must outlive it.
  GapCurve(Planner& planner, const Strategy& strategy, const Network& network, Planner::Stage until);

  /// Gives each plan once. Throws Missing or Pause, and carries on where it stopped.
  void run(Work& work, const std::function<void(const Plan&)>& take);

 private:
  Planner& planner_;
  Strategy strategy_;
  Network network_;
  Planner::Stage until_;
  std::vector<Gap> gaps_;
  size_t done_ = 0;
};

}  // namespace underlay
