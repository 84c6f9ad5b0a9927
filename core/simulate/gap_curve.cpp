#include "simulate/gap_curve.hpp"

#include "simulate/best.hpp"

namespace underlay {

GapCurve::GapCurve(Planner& planner, const Strategy& strategy, const Network& network, Planner::Stage until)
    : planner_(planner),
      strategy_(strategy),
      network_(network),
      until_(until),
      gaps_(gapsUpTo(planner.pruning().file().source().size)) {
  strategy_.conditionFirst = false;
}

void GapCurve::run(Work& work, const std::function<void(const Plan&)>& take) {
  constexpr std::array<uint32_t, 3> kConnections{1, 4, 16};
  constexpr uint64_t kEffortOfRequest = 64;
  const size_t total = gaps_.size() * kConnections.size();
  while (done_ < total) {
    strategy_.connections = kConnections[done_ / gaps_.size()];
    strategy_.gap = gaps_[done_ % gaps_.size()];
    const Plan plan = planner_.plan(work, strategy_, network_, until_);
    take(plan);
    work.spend(plan.requestedLists.back()->size() * kEffortOfRequest);
    work.checkpoint("Trying gaps", ++done_, total);
  }
}

}  // namespace underlay
