#pragma once

#include "simulate/planner.hpp"
#include "simulate/presets.hpp"

namespace underlay {

/// Says what a plan's options achieve on this file, or why they achieve nothing. It plans again with one option changed
/// at a time, so that each saving is put down to the option that made it. The methods throw Missing or Pause.
class PlanComparison {
 public:
  /// `plan` was made by `planner`, as far as `until`, and is not condition-first. Both must outlive this.
  PlanComparison(Planner& planner, const Plan& plan, Planner::Stage until)
      : planner_(planner), plan_(plan), until_(until) {}

  /// Against the step before `preset` in its sequence, with `choices` applied to both. A preset that is no step is
  /// compared with itself without pruning.
  std::string againstPreviousStep(Work& work, const Preset& preset, const Choices& choices) const;
  /// Against `preset` as it is without the user's choices.
  std::string againstPreset(Work& work, const Preset& preset) const;
  /// Empty when there is no condition, or the plan does not prune.
  std::string againstNoPruning(Work& work) const;

 private:
  std::string against(Work& work, Strategy strategy) const;

  Planner& planner_;
  const Plan& plan_;
  Planner::Stage until_;
};

}  // namespace underlay
