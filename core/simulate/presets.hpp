#pragma once

#include <string_view>
#include <vector>

#include "prune/pruning_rules.hpp"
#include "simulate/strategy.hpp"

namespace underlay {

struct Preset {
  /// The two strategy sequences, for reads without a condition and with one; models of engines; and the search.
  enum class Family : uint8_t { Layout, Query, Engine, Best };

  Family family;
  std::string_view name;
  std::string_view title;
  /// What the reader does with any file. What that achieves on one file is for PlanComparison to say.
  std::string_view about;
  Strategy strategy;
  PruningRules rules = PruningRules::Cautious;
};

/// Some engines size their first read by the file.
std::vector<Preset> presets(uint64_t fileSize);
/// In any case and punctuation. Throws the misuse "unknown-preset".
Preset findPreset(std::string_view name, uint64_t fileSize);

}  // namespace underlay
