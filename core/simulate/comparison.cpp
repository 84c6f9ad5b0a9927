#include "simulate/comparison.hpp"

#include "simulate/pruning_effect.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

void appendPart(std::string& out, std::string_view separator, std::string_view part) {
  if (!out.empty() && !part.empty()) out += separator;
  out += part;
}

/// Tails and gaps are chosen in KiB or MiB, so they are shown in those where that is exact.
std::string optionSize(uint64_t bytes) {
  if (bytes == 0 || bytes % 1024 != 0) return byteSize(bytes);
  const uint64_t kibibytes = bytes / 1024;
  return kibibytes % 1024 == 0 ? grouped(kibibytes / 1024) + " MiB" : grouped(kibibytes) + " KiB";
}

/// "3 requests fewer, 12.3 KB more". Empty when the plans make as many requests for as many bytes.
std::string costChange(const Plan& before, const Plan& after) {
  const auto distance = [](uint64_t a, uint64_t b) { return a < b ? b - a : a - b; };
  std::string change;
  if (const uint64_t requests = distance(before.requests.size(), after.requests.size())) {
    change = plural(requests, "request") + (after.requests.size() < before.requests.size() ? " fewer" : " more");
  }
  if (const uint64_t bytes = distance(before.bytes, after.bytes)) {
    appendPart(change, ", ", byteSize(bytes) + (after.bytes < before.bytes ? " less" : " more"));
  }
  return change;
}

uint64_t neededInTail(const Plan& plan) {
  return plan.neededBytes()[plan.strategy.size == SizeDiscovery::Head ? 1 : 0];
}

std::string tailEffect(const File& file, const Plan& before, const Plan& after) {
  const uint64_t size = file.source().size;
  const uint64_t footer = size - file.trailer().footer.start;
  const uint64_t was = before.strategy.tail;
  const uint64_t now = after.strategy.tail;
  if (now >= size) {
    return format("The first request {} the whole file of {}", was >= size ? "already held" : "takes", byteSize(size));
  }
  const std::string tail =
      now < was ? format("Cut to {}, the tail", optionSize(now)) : format("The {} tail", optionSize(now));
  if (now < footer) {
    return format("{} is too short for the {} footer, which {}takes a request of its own", tail, byteSize(footer),
                  was < footer ? "still " : "");
  }
  if (was < footer || now < was) return format("{} holds the whole {} footer", tail, byteSize(footer));
  const uint64_t gained = neededInTail(after) - neededInTail(before);
  return format("The {} footer was already in the tail, and the {} tail adds {} that the query needs", byteSize(footer),
                optionSize(now), gained == 0 ? "nothing" : byteSize(gained));
}

std::string gapEffect(const Plan& before, const Plan& after) {
  const Gap gap = after.strategy.gap;
  if (!gap) return costChange(before, after).empty() ? "" : "Range coalescing is off";
  const std::string ranges = *gap == 0 ? "ranges that touch" : "ranges within " + optionSize(*gap);
  if (gap < before.strategy.gap) return "Range coalescing is limited to " + ranges;
  if (after.requests.size() < before.requests.size()) return "Range coalescing joins " + ranges;
  uint64_t closest = UINT64_MAX;
  for (size_t i = 1; i < after.requests.size(); ++i) {
    const Request& previous = after.requests[i - 1];
    const Request& next = after.requests[i];
    if (previous.round == next.round) closest = std::min(closest, next.span.start - previous.span.end);
  }
  const std::string nothing = format("Coalescing {} saves no request: ", ranges);
  if (closest == UINT64_MAX) return nothing + "no round has two to join";
  if (closest > *gap) return nothing + format("the closest two in a round are {} apart", byteSize(closest));
  return nothing + "those near enough are kept apart by this reader's limits or by bytes already fetched";
}

uint64_t largestRound(const Plan& plan) {
  std::vector<uint64_t> requests(plan.rounds.size());
  for (const Request& request : plan.requests) ++requests[request.round];
  return std::ranges::max(requests);
}

std::string waitsChange(const Plan& before, const Plan& after) {
  return format("{} in a row instead of {}", plural(after.waits, "wait"), grouped(before.waits));
}

std::string connectionsEffect(const Plan& before, const Plan& after, bool withWaits) {
  const std::string connections = plural(after.strategy.connections, "connection");
  const bool fewer = after.strategy.connections < before.strategy.connections;
  const uint64_t largest = largestRound(after);
  if (after.elapsedUs == before.elapsedUs) {
    if (fewer) return "";
    return format("Going to {} saves no time: {}", connections,
                  largest <= before.strategy.connections ? "no round has more than " + plural(largest, "request")
                                                         : "the busiest connection of each round ends no sooner");
  }
  const std::string waits = after.waits == before.waits ? format("still {} in a row, but {} transfer between them",
                                                                 plural(after.waits, "wait"), fewer ? "more" : "less")
                                                        : waitsChange(before, after);
  const std::string effect = fewer ? "Down to " + connections
                                   : format("On {}, {} requests run at once", connections,
                                            std::min<uint64_t>(largest, after.strategy.connections));
  return withWaits ? format("{}: {}", effect, waits) : effect;
}

/// For plans that differ in one option. Empty for an option that was turned down to no effect.
std::string effectOfOption(const PruningState& pruning, Planner::Stage until, const Plan& before, const Plan& after,
                           bool withWaits) {
  const Strategy& was = before.strategy;
  const Strategy& now = after.strategy;
  if (now.size != was.size) {
    if (now.size == SizeDiscovery::Head) return "A HEAD request asks for the size first";
    return now.size == SizeDiscovery::Known ? "With the size known there is no HEAD request"
                                            : "A suffix range needs no HEAD request";
  }
  if (now.tail != was.tail) return tailEffect(pruning.file(), before, after);
  if (now.gap != was.gap) return gapEffect(before, after);
  if (now.connections != was.connections) return connectionsEffect(before, after, withWaits);
  if (until == Planner::Stage::Footer) return "Pruning changes nothing when only the footer is read";
  if (!pruning.query().condition) return "There is no condition to prune by";
  if (now.bloomBlocks == was.bloomBlocks) return pruningEffect(pruning, was.prune, now.prune);
  return now.bloomBlocks ? "Of any Bloom filter, only the probed blocks are fetched"
                         : "Any Bloom filter is fetched whole";
}

}  // namespace

std::string PlanComparison::against(Work& work, Strategy strategy) const {
  const Strategy& target = plan_.strategy;
  const Plan first = planner_.plan(work, strategy, plan_.network, until_);
  Plan before = first;
  // The plans in between are never shown. So where an option's own figures are not those of the two ends, the
  // sentences are given without costs, and a total follows.
  std::string withCosts;
  std::string withoutCosts;
  bool needsTotal = false;
  const auto change = [&] {
    if (strategy == before.strategy) return;
    Plan after = strategy == target ? plan_ : planner_.plan(work, strategy, plan_.network, until_);
    const bool hasWaitsOfEnds = before.waits == first.waits && after.waits == plan_.waits;
    const std::string effect = effectOfOption(planner_.pruning(), until_, before, after, hasWaitsOfEnds);
    const std::string cost = costChange(before, after);
    needsTotal |= !cost.empty() && cost != costChange(first, plan_);
    needsTotal |= !effect.empty() && !hasWaitsOfEnds && strategy.connections != before.strategy.connections;
    if (!effect.empty() && !withCosts.contains(effect)) {
      const std::string bare = effect + (cost.empty() && after.elapsedUs == before.elapsedUs ? " (no change)." : ".");
      appendPart(withoutCosts, " ", bare);
      appendPart(withCosts, " ", cost.empty() ? bare : format("{} ({}).", effect, cost));
    }
    before = std::move(after);
  };
  // Connections are taken away first and added last, so that a step back reads as one. Statistics come on first and go
  // off last, so that no plan in between reads the indexes of row groups that both ends skip.
  strategy.connections = std::min(strategy.connections, target.connections);
  change();
  strategy.size = target.size;
  change();
  strategy.tail = target.tail;
  change();
  strategy.prune.statistics |= target.prune.statistics;
  change();
  strategy.prune.bloom = target.prune.bloom;
  change();
  strategy.prune.pageIndex = target.prune.pageIndex;
  change();
  strategy.prune.statistics = target.prune.statistics;
  change();
  strategy.bloomBlocks = target.bloomBlocks;
  change();
  strategy.gap = target.gap;
  change();
  strategy.connections = target.connections;
  change();
  if (!needsTotal || withCosts.empty()) return withCosts;
  std::string total = costChange(first, plan_);
  if (first.waits != plan_.waits) appendPart(total, ", ", waitsChange(first, plan_));
  return format("{} In all: {}.", withoutCosts, total.empty() ? "as many requests, bytes and waits" : total);
}

std::string PlanComparison::againstNoPruning(Work& work) const {
  if (!planner_.pruning().query().condition || until_ == Planner::Stage::Footer) return "";
  Strategy strategy = plan_.strategy;
  strategy.prune.statistics = strategy.prune.bloom = strategy.prune.pageIndex = false;
  return against(work, strategy);
}

std::string PlanComparison::againstPreset(Work& work, const Preset& preset) const {
  if (preset.family == Preset::Family::Best) return againstNoPruning(work);
  const std::string effect = against(work, preset.strategy);
  return effect.empty() ? "Your options do not change this plan." : "With your options: " + effect;
}

std::string PlanComparison::againstPreviousStep(Work& work, const Preset& preset, const Choices& choices) const {
  const std::vector<Preset> all = presets(planner_.pruning().file().source().size);
  const auto step = std::ranges::find(all, preset.name, &Preset::name);
  const bool isStep = preset.family == Preset::Family::Layout || preset.family == Preset::Family::Query;
  if (isStep && step != all.begin() && step[-1].family == preset.family) {
    const std::string effect = against(work, choices.over(step[-1].strategy));
    return effect.empty() ? "With your options, this plan is the same as the one before." : effect;
  }
  const bool isAsDescribed = preset.family != Preset::Family::Best && plan_.strategy == preset.strategy;
  std::string sentences(isAsDescribed ? preset.about : "");
  if (isStep) {
    appendPart(sentences, " ",
               format("It fetches {} of the file's {} in {}.", byteSize(plan_.bytes),
                      byteSize(planner_.pruning().file().source().size), plural(plan_.requests.size(), "request")));
  }
  appendPart(sentences, " ", againstNoPruning(work));
  return sentences;
}

}  // namespace underlay
