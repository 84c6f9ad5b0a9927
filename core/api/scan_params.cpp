#include "api/scan_params.hpp"

#include "api/translate.hpp"
#include "bytes/quantity.hpp"
#include "format/column_names.hpp"
#include "json/json.hpp"
#include "prune/engine_query.hpp"
#include "simulate/presets.hpp"
#include "table/file_binding.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

constexpr uint64_t kLongestLatencyUs = 3'600'000'000;
constexpr uint64_t kHighestBandwidth = 1'000'000'000'000;
/// Comparing all presets takes one for each of the seven PruningRules.
constexpr size_t kPlannersKept = 8;

struct Planners {
  std::vector<std::pair<std::string, std::shared_ptr<Planner>>> oldestFirst;
};

[[noreturn]] void refuse(std::string_view name, std::string_view problem) {
  throwMisuse("bad-option", format("{}: {}", name, problem));
}

/// A number, or text as people type sizes.
std::optional<uint64_t> amount(const std::optional<protocol::Amount>& given, std::string_view name, uint64_t least,
                               uint64_t most) {
  if (!given) return std::nullopt;
  uint64_t value = 0;
  try {
    std::string typed = textOf(*given);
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
  constexpr auto& kDiscoveries = protocol::SizeDiscovery::kWords;
  const auto found = std::ranges::find(kDiscoveries, foldedName(typed));
  if (found == kDiscoveries.end()) refuse("size", "expected head, known or suffix");
  return static_cast<SizeDiscovery>(found - kDiscoveries.begin());
}

}  // namespace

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

Choices choicesOf(const protocol::ScanParams& params) {
  constexpr uint64_t kAnySize = 1ULL << 53;
  Choices choices;
  if (params.size) choices.size = parseDiscovery(*params.size);
  choices.tail = amount(params.tail, "tail", kTrailerBytes, kAnySize);
  if (params.gap)
    choices.gap.emplace(foldedName(textOf(*params.gap)) == "none" ? std::nullopt
                                                                  : amount(params.gap, "gap", 0, kAnySize));
  choices.connections = amount(params.connections, "connections", 1, kMaxConnections);
  if (params.prune) choices.prune = parsePruning(*params.prune);
  choices.bloomBlocks = params.bloom_blocks;
  choices.conditionFirst = params.condition_first;
  return choices;
}

ScanOptions scanOptions(const protocol::ScanParams& params, uint64_t fileSize) {
  const Choices choices = choicesOf(params);
  ScanOptions options;
  if (params.preset) {
    const Preset preset = findPreset(*params.preset, fileSize);
    options.strategy = preset.strategy;
    if (preset.family == Preset::Family::Best) options.search = choices;
  }
  options.strategy.conditionFirst = options.strategy.asDuckDb && params.run;
  options.strategy = choices.over(options.strategy);
  options.network.latencyUs =
      amount(params.latency_us, "latency_us", 0, kLongestLatencyUs).value_or(options.network.latencyUs);
  options.network.bandwidth =
      amount(params.bandwidth, "bandwidth", 0, kHighestBandwidth).value_or(options.network.bandwidth);
  options.footerOnly = params.footer_only;
  return options;
}

protocol::Strategy translate(const Strategy& strategy) {
  std::string prune;
  if (strategy.prune.statistics) prune += ",statistics";
  if (strategy.prune.bloom) prune += ",bloom";
  if (strategy.prune.pageIndex) prune += ",page-index";
  protocol::Strategy translated{.size = strategy.size,
                                .tail = strategy.tail,
                                .gap = json::Word<"none">(),
                                .connections = strategy.connections,
                                .prune = prune.empty() ? "none" : prune.substr(1),
                                .bloom_blocks = strategy.bloomBlocks,
                                .condition_first = strategy.conditionFirst};
  if (strategy.gap) translated.gap = *strategy.gap;
  return translated;
}

Query queryOf(const Schema& schema, const protocol::QueryParams& params) {
  const std::string columns = joinedNames(params.columns);
  const std::string where = params.where.value_or("");
  if (!params.in_table) return parseQuery(schema, columns, where);
  return table::FileBinding(params.in_table->table, params.in_table->partition, schema).query(columns, where);
}

std::shared_ptr<Planner> plannerFor(LoadedFile& file, const protocol::ScanParams& params) {
  const std::string where = params.query.where.value_or("");
  const std::optional<std::string>& preset = params.preset;
  const bool believesBounds = preset && !where.empty() && choicesOf(params).prune != Pruning{false, false, false};
  const PruningRules rules = believesBounds ? findPreset(*preset, 0).rules : PruningRules::Cautious;
  const std::string key = format("{} {}", static_cast<int>(rules), json::write<protocol::QueryParams>(params.query));
  auto& kept = file.cache<Planners>().oldestFirst;
  for (const auto& [keptKey, planner] : kept) {
    if (keptKey == key) return planner;
  }
  Query query = queryOf(file.file.schema(), params.query);
  adaptToEngine(query, file.file, rules);
  auto planner = std::make_shared<Planner>(file.file, std::move(query));
  if (kept.size() == kPlannersKept) kept.erase(kept.begin());
  kept.emplace_back(key, planner);
  return planner;
}

}  // namespace underlay
