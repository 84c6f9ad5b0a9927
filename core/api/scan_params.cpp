#include "api/scan_params.hpp"

#include "bytes/quantity.hpp"
#include "format/column_names.hpp"
#include "simulate/presets.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

constexpr std::array<std::string_view, 3> kDiscoveries{"head", "known", "suffix"};
constexpr uint64_t kLongestLatencyUs = 3'600'000'000;
constexpr uint64_t kHighestBandwidth = 1'000'000'000'000;
/// Comparing all presets takes one for each of the five PruningRules.
constexpr size_t kPlannersKept = 6;

struct Planners {
  std::vector<std::pair<std::string, std::shared_ptr<Planner>>> oldestFirst;
};

[[noreturn]] void refuse(std::string_view name, std::string_view problem) {
  throwMisuse("bad-option", format("{}: {}", name, problem));
}

/// A number, or text as people type sizes.
std::optional<uint64_t> amount(const Json& params, const char* name, uint64_t least, uint64_t most) {
  if (params.value(name, Json()).is_null()) return std::nullopt;
  uint64_t value = 0;
  try {
    std::string typed = params[name].is_string() ? params[name].get<std::string>() : dump(params[name]);
    if (lowercase(typed).ends_with("/s")) typed.resize(typed.size() - 2);
    value = parseByteCount(typed);
  } catch (const Fault& fault) {
    refuse(name, fault.message);
  }
  if (value < least || value > most)
    refuse(name, format("{} is not from {} to {}", grouped(value), least, grouped(most)));
  return value;
}

SizeDiscovery parseDiscovery(const std::string& typed) {
  const auto found = std::ranges::find(kDiscoveries, foldedName(typed));
  if (found == kDiscoveries.end()) refuse("size", "expected head, known or suffix");
  return static_cast<SizeDiscovery>(found - kDiscoveries.begin());
}

Pruning parsePruning(std::string_view typed) {
  Pruning prune{false, false, false};
  for (size_t from = 0, comma = 0; from <= typed.size(); from = comma + 1) {
    comma = std::min(typed.find(',', from), typed.size());
    const std::string word = foldedName(typed.substr(from, comma - from));
    if (word == "all") {
      prune = {};
    } else if (word == "statistics" || word == "stats") {
      prune.statistics = true;
    } else if (word == "bloom") {
      prune.bloom = true;
    } else if (word == "pageindex") {
      prune.pageIndex = true;
    } else if (word != "none" && (!word.empty() || from == 0)) {
      refuse("prune", "expected all, none, or some of statistics, bloom and page-index with commas between");
    }
  }
  return prune;
}

}  // namespace

Choices choicesOf(const Json& params) {
  constexpr uint64_t kAnySize = 1ULL << 53;
  Choices choices;
  if (const auto size = optionalParam<std::string>(params, "size")) choices.size = parseDiscovery(*size);
  choices.tail = amount(params, "tail", kTrailerBytes, kAnySize);
  if (const Json gap = params.value("gap", Json()); !gap.is_null()) {
    choices.gap.emplace(foldedName(dump(gap)) == "none" ? std::nullopt : amount(params, "gap", 0, kAnySize));
  }
  choices.connections = amount(params, "connections", 1, kMaxConnections);
  if (const auto prune = optionalParam<std::string>(params, "prune")) choices.prune = parsePruning(*prune);
  choices.bloomBlocks = optionalParam<bool>(params, "bloom_blocks");
  choices.conditionFirst = optionalParam<bool>(params, "condition_first");
  return choices;
}

ScanOptions scanOptions(const Json& params, uint64_t fileSize) {
  const Choices choices = choicesOf(params);
  ScanOptions options;
  if (const auto name = optionalParam<std::string>(params, "preset")) {
    const Preset preset = findPreset(*name, fileSize);
    options.strategy = preset.strategy;
    if (preset.family == Preset::Family::Best) options.search = choices;
  }
  options.strategy = choices.over(options.strategy);
  options.network.latencyUs = amount(params, "latency_us", 0, kLongestLatencyUs).value_or(options.network.latencyUs);
  options.network.bandwidth = amount(params, "bandwidth", 0, kHighestBandwidth).value_or(options.network.bandwidth);
  options.footerOnly = optionalParam<bool>(params, "footer_only").value_or(false);
  return options;
}

Json strategyToJson(const Strategy& strategy) {
  std::string prune;
  if (strategy.prune.statistics) prune += ",statistics";
  if (strategy.prune.bloom) prune += ",bloom";
  if (strategy.prune.pageIndex) prune += ",page-index";
  Json json;
  json["size"] = kDiscoveries[static_cast<size_t>(strategy.size)];
  json["tail"] = strategy.tail;
  json["gap"] = strategy.gap ? Json(*strategy.gap) : Json("none");
  json["connections"] = strategy.connections;
  json["prune"] = prune.empty() ? "none" : prune.substr(1);
  json["bloom_blocks"] = strategy.bloomBlocks;
  json["condition_first"] = strategy.conditionFirst;
  return json;
}

std::shared_ptr<Planner> plannerFor(LoadedFile& file, const Json& params) {
  const std::string columns = optionalParam<std::string>(params, "columns").value_or("");
  const std::string where = optionalParam<std::string>(params, "where").value_or("");
  const auto preset = optionalParam<std::string>(params, "preset");
  const bool believesBounds = preset && !where.empty() && choicesOf(params).prune != Pruning{false, false, false};
  const PruningRules rules = believesBounds ? findPreset(*preset, 0).rules : PruningRules::Cautious;
  const std::string key = format("{} {} {}{}", static_cast<int>(rules), columns.size(), columns, where);
  auto& kept = file.cache<Planners>().oldestFirst;
  for (const auto& [keptKey, planner] : kept) {
    if (keptKey == key) return planner;
  }
  Query query = parseQuery(file.file.schema(), columns, where);
  query.rules = rules;
  auto planner = std::make_shared<Planner>(file.file, std::move(query));
  if (kept.size() == kPlannersKept) kept.erase(kept.begin());
  kept.emplace_back(key, planner);
  return planner;
}

}  // namespace underlay
