#include "simulate/best.hpp"

#include "simulate/presets.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

/// The clock gives each connection the whole bandwidth, so more would always win. Real links fill at about this many.
constexpr uint32_t kConnectionsSearched = 16;
constexpr uint64_t kEffortOfRange = 16;

auto scoreOf(const Plan& plan) { return std::tuple(plan.elapsedUs, plan.bytes, plan.requests.size()); }

std::string milliseconds(uint64_t microseconds) {
  return format("{}.{} ms", grouped(microseconds / 1000), microseconds % 1000 / 100);
}

}  // namespace

std::vector<Gap> gapsUpTo(uint64_t largest) {
  std::vector<Gap> gaps{std::nullopt, 0, 64};
  while (*gaps.back() < largest) gaps.emplace_back(*gaps.back() * 4);
  return gaps;
}

uint64_t firstTail(const Strategy& strategy, const std::optional<Choices>& search, const Network& network) {
  constexpr uint64_t kLongestGuess = 64 << 10;
  // A search has not seen the footer yet, so it risks as many bytes as would cost one more wait.
  if (search && !search->tail) return std::clamp(network.breakEven(), kTrailerBytes, kLongestGuess);
  return strategy.tail;
}

BestSearch::BestSearch(Planner& planner, const Choices& choices, const Network& network, const Matched* matched)
    : planner_(planner), choices_(choices), network_(network), matched_(matched) {}

Plan BestSearch::planOf(Work& work, const Strategy& strategy) const {
  Plan plan = planner_.plan(work, strategy, network_, Planner::Stage::Data, matched_);
  for (const RequestedRanges& requested : plan.requestedLists) work.spend(requested->size() * kEffortOfRange);
  return plan;
}

void BestSearch::listCandidates(Work& work) {
  const File& file = planner_.pruning().file();
  const uint64_t size = file.source().size;
  std::vector<Strategy> variants{{.prune = {true, false, false}}};
  if (planner_.pruning().query().condition) {
    variants.insert(variants.end(), {{.prune = {true, false, true}},
                                     {.prune = {true, true, false}},
                                     {.prune = {true, true, false}, .bloomBlocks = true},
                                     {},
                                     {.bloomBlocks = true}});
    for (size_t i = 0, plain = variants.size(); matched_ != nullptr && i < plain; ++i) {
      variants.emplace_back(Strategy(variants[i])).conditionFirst = true;
    }
  }
  std::vector<Strategy> candidates;
  const auto add = [&](const Strategy& strategy) {
    const Strategy chosen = choices_.over(strategy);
    if (std::ranges::find(candidates, chosen) == candidates.end()) candidates.push_back(chosen);
  };
  for (Strategy variant : variants) {
    // A longer tail pays only by sparing a round: the footer's, the indexes', or all of them.
    std::vector<uint64_t> tails{size - file.trailer().footer.start, size};
    const Plan indexes = planner_.plan(work, choices_.over(variant), network_, Planner::Stage::Filters);
    tails.push_back(size - indexes.cached.front().start);
    variant.size = SizeDiscovery::Suffix;
    variant.connections = kConnectionsSearched;
    for (const uint64_t tail : tails) {
      for (const Gap gap : gapsUpTo(tail == size ? 0 : std::min(size, network_.breakEven()))) {
        variant.tail = tail;
        variant.gap = gap;
        add(variant);
      }
    }
  }
  for (Preset preset : presets(size)) {
    preset.strategy.forgetsTail = preset.strategy.asDuckDb = false;
    add(preset.strategy);
  }
  candidates_ = std::move(candidates);
}

Plan BestSearch::run(Work& work) {
  if (candidates_.empty()) listCandidates(work);
  while (tried_ < candidates_.size()) {
    Plan plan = planOf(work, candidates_[tried_]);
    if (!best_ || scoreOf(plan) < scoreOf(*best_)) best_ = std::move(plan);
    work.checkpoint("Trying strategies", ++tried_, candidates_.size());
  }
  Strategy fewer = best_->strategy;
  for (fewer.connections = 1; !choices_.connections && fewer.connections < best_->strategy.connections;
       fewer.connections *= 2) {
    if (Plan plan = planOf(work, fewer); plan.elapsedUs <= best_->elapsedUs) return plan;
  }
  return *best_;
}

std::string BestSearch::explain(const Plan& best) const {
  const uint64_t size = planner_.pruning().file().source().size;
  std::string why = format("The fastest of {} tried. ", plural(candidates_.size(), "plan"));
  if (network_.bandwidth != 0) {
    why += format("Here one wait of {} costs as much as {}. ", milliseconds(network_.latencyUs),
                  byteSize(network_.breakEven()));
  }
  if (best.strategy.tail >= size) return why + "It takes the whole file in one request.";
  if (best.strategy.conditionFirst) why += "It reads the condition's columns before the others. ";
  why += format("A tail of {} starts it; it ", byteSize(best.strategy.tail));
  if (!best.strategy.gap) {
    why += "merges nothing";
  } else {
    why += *best.strategy.gap == 0 ? "merges touching ranges" : "bridges gaps of up to " + byteSize(*best.strategy.gap);
  }
  return why + format(", and on {} waits {} in a row.", plural(best.strategy.connections, "connection"),
                      plural(best.waits, "time"));
}

}  // namespace underlay
