#include "analysis/axis.hpp"
#include "api/operation.hpp"
#include "api/scan_params.hpp"
#include "api/translate.hpp"
#include "bytes/utf8.hpp"
#include "protocol/pruning.hpp"
#include "prune/explanation.hpp"
#include "text/format.hpp"
#include "values/value_text.hpp"

namespace underlay {
namespace {

constexpr size_t kMaxEndpointsDrawn = 200;

protocol::ScanParams scanParamsOf(const protocol::PruningParams& params) {
  return {.query = params.query, .preset = params.preset, .prune = params.prune};
}

/// The explanation that a request asks for, with the planner that it points into.
struct ExplanationRequest {
  ExplanationRequest(Call& call, const protocol::PruningParams& params)
      : planner(plannerFor(call.file.readable(), scanParamsOf(params))),
        explanation(call.work, planner->pruning(), predicateIn(planner->pruning(), params.predicate),
                    scanOptions(scanParamsOf(params), call.file.source().size).strategy.prune) {}

  static size_t predicateIn(const PruningState& state, uint32_t index) {
    if (!state.query().condition) throwMisuse("bad-condition", "there is no condition");
    return static_cast<size_t>(requireBelow("predicate", index, state.query().condition->predicates.size()));
  }

  std::shared_ptr<Planner> planner;
  PruningExplanation explanation;
};

protocol::PrunedList listOf(const Predicate& predicate, const PruningOutcomes& outcomes, protocol::Window window) {
  const auto endpoints = std::span(predicate.endpoints).first(std::min(predicate.endpoints.size(), kMaxEndpointsDrawn));
  std::vector<Bytes> values;
  for (const Endpoint& endpoint : endpoints) values.emplace_back(endpoint.value);
  uint64_t kept = 0;
  for (const PruningOutcome& item : outcomes.items) {
    if (item.bounds.min) values.push_back(*item.bounds.min);
    if (item.bounds.max) values.push_back(*item.bounds.max);
    if (item.keptRows > 0) ++kept;
  }
  const Axis axis(predicate.order, std::move(values));
  // A number that is cut short reads as another number.
  const size_t longest = isNumeric(*predicate.column) ? 2000 : 40;
  const auto mark = [&](Bytes value) {
    return protocol::Mark{axis.placeOf(value), displayValue(*predicate.column, value, longest)};
  };
  protocol::PrunedList list{.total = outcomes.items.size(),
                            .kept = kept,
                            .why_unreliable = unlessEmpty(outcomes.whyUnreliable),
                            .to_scale = axis.toScale(),
                            .accepts_lowest = predicate.acceptsLowest};
  for (const Endpoint& endpoint : endpoints) list.endpoints.push_back(mark(endpoint.value));
  const Span shown = itemsIn(window, outcomes.items.size());
  for (auto at = static_cast<size_t>(shown.start); at < shown.end; ++at) {
    const PruningOutcome& item = outcomes.items[at];
    list.items.push_back({.min = item.bounds.min.transform(mark),
                          .max = item.bounds.max.transform(mark),
                          .rows = item.rows,
                          .read = item.keptRows > 0,
                          .by = unlessEmpty(item.by),
                          .why = item.why,
                          .node = item.node});
  }
  return list;
}

protocol::PrunedGroups prunedGroups(Call& call, const protocol::PruningParams& params) {
  const ExplanationRequest request(call, params);
  const PruningOutcomes outcomes = request.explanation.rowGroups();
  protocol::PrunedGroups groups{.list = listOf(request.explanation.predicate(), outcomes, params.window)};
  for (size_t rowGroup = 0; rowGroup < outcomes.items.size(); ++rowGroup) {
    if (groups.kept_rows == 0 && outcomes.items[rowGroup].keptRows > 0) groups.first_kept = rowGroup;
    groups.kept_rows += outcomes.items[rowGroup].keptRows;
  }
  return groups;
}

protocol::PrunedList prunedPages(Call& call, const protocol::PrunedPagesParams& params) {
  const ExplanationRequest request(call, params.pruning);
  requireBelow("row_group", params.row_group, request.explanation.rowGroupCount());
  return listOf(request.explanation.predicate(), request.explanation.pages(call.work, params.row_group),
                params.pruning.window);
}

std::variant<protocol::BloomAnswer, protocol::NoBloomAnswer> answerOf(const BloomLookup& lookup) {
  if (!lookup.whyUnreliable.empty()) return protocol::NoBloomAnswer{std::string(lookup.whyUnreliable)};
  protocol::BloomAnswer answer{
      .blocks = lookup.blockCount,
      .block = lookup.block,
      .span = lookup.span,
      .maybe = lookup.mayBePresent,
      .fill = static_cast<double>(lookup.fill.bitsSet) / static_cast<double>(lookup.sampledBytes * 8),
      .false_positive_rate = lookup.fill.falsePositiveRate,
      .sampled = lookup.sampledBytes < lookup.blockCount * kBloomBlockBytes};
  for (const auto& [bit, isSet] : lookup.bits) answer.bits.push_back({bit, isSet});
  return answer;
}

protocol::BloomProbes bloomProbes(Call& call, const protocol::BloomParams& params) {
  const ExplanationRequest request(call, params.pruning);
  const PruningExplanation& explanation = request.explanation;
  const std::vector<BloomKey>& keys = explanation.keys();
  protocol::BloomProbes probes{.why_unreliable = unlessEmpty(whyBloomCannotAnswer(explanation.predicate()))};
  if (keys.empty()) return probes;
  probes.total = explanation.rowGroupCount();
  for (const BloomKey& key : std::span(keys).first(std::min(keys.size(), kMaxEndpointsDrawn))) {
    probes.keys.push_back({.value = quotedValue(*explanation.predicate().column, key.value),
                           .bytes = shortened(spacedHex(key.value), 48),
                           .hash = format("{:016x}", key.hash)});
  }
  const BloomKey& key = keys[static_cast<size_t>(requireBelow("key", params.key, keys.size()))];
  const Span window = itemsIn(params.pruning.window, probes.total);
  MissingRangeCollector ranges;
  for (auto rowGroup = static_cast<uint32_t>(window.start); rowGroup < window.end; ++rowGroup)
    ranges.attempt([&] { probes.items.push_back(answerOf(explanation.lookUp(call.work, rowGroup, key.hash))); });
  ranges.finish();
  return probes;
}

protocol::PredicateList listPredicates(Call& call, const protocol::QueryParams& params) {
  const std::shared_ptr<Planner> planner = plannerFor(call.file.readable(), {.query = params});
  protocol::PredicateList list;
  if (const std::optional<Condition>& condition = planner->pruning().query().condition) {
    for (const Predicate& predicate : condition->predicates) list.predicates.push_back(predicate.text);
  }
  return list;
}

}  // namespace

BeginJob findPruningOperation(std::string_view name) {
  static constexpr protocol::PruningOperations kTable{
      .predicates = Stateless<listPredicates>(),
      .pruned_groups = Stateless<prunedGroups>(),
      .pruned_pages = Stateless<prunedPages>(),
      .bloom_probes = Stateless<bloomProbes>(),
  };
  return findIn(kTable, name);
}

}  // namespace underlay
