#pragma once

#include "simulate/planner.hpp"

namespace underlay {

/// Finds the fastest strategy for a network among those that agree with the user's choices. On a tie, fewer bytes win,
/// then fewer requests, then fewer connections.
class BestSearch {
 public:
  /// Condition-first plans are tried only if `matched` is given. The arguments must outlive it.
  BestSearch(Planner& planner, const Choices& choices, const Network& network, const Matched* matched = nullptr);

  /// Throws Missing or Pause, and carries on where it stopped.
  Plan run(Work& work);
  /// Why the plan that `run` gave won.
  std::string explain(const Plan& best) const;

 private:
  void listCandidates(Work& work);
  Plan planOf(Work& work, const Strategy& strategy) const;

  Planner& planner_;
  const Choices& choices_;
  const Network& network_;
  const Matched* matched_;
  std::vector<Strategy> candidates_;
  size_t tried_ = 0;
  std::optional<Plan> best_;
};

/// How many bytes from the end a real read asks for first. `search` is set if the strategy is still to be searched for.
uint64_t firstTail(const Strategy& strategy, const std::optional<Choices>& search, const Network& network);

/// Powers of four from 64 bytes up to the first that reaches `largest`, after "none" and 0.
std::vector<Gap> gapsUpTo(uint64_t largest);

}  // namespace underlay
