#include "analysis/axis.hpp"
#include "api/operations.hpp"
#include "api/scan_params.hpp"
#include "bytes/utf8.hpp"
#include "prune/explanation.hpp"
#include "text/format.hpp"
#include "values/value_text.hpp"

namespace underlay {
namespace {

constexpr size_t kMaxEndpointsDrawn = 200;

/// The explanation that a request asks for, with the planner that it points into.
struct ExplanationRequest {
  ExplanationRequest(Work& work, FileState& session, const Json& params)
      : planner(plannerFor(session.readable(), params)),
        explanation(work, planner->pruning(), predicateParam(planner->pruning(), params),
                    scanOptions(params, session.source.size).strategy.prune) {}

  static size_t predicateParam(const PruningState& state, const Json& params) {
    if (!state.query().condition) throwMisuse("bad-condition", "there is no condition");
    return static_cast<size_t>(countParam(params, "predicate", state.query().condition->predicates.size()));
  }

  std::shared_ptr<Planner> planner;
  PruningExplanation explanation;
};

Json textOrNull(std::string_view text) { return text.empty() ? Json() : Json(text); }

Json outcomesJson(const Predicate& predicate, const PruningOutcomes& outcomes, const Json& params) {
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
  const auto mark = [&](std::optional<Bytes> value) {
    return value ? object({{"at", axis.placeOf(*value)}, {"text", displayValue(*predicate.column, *value, longest)}})
                 : Json();
  };
  Json json = object({{"total", outcomes.items.size()},
                      {"kept", kept},
                      {"why_unreliable", textOrNull(outcomes.whyUnreliable)},
                      {"to_scale", axis.toScale()},
                      {"accepts_lowest", predicate.acceptsLowest}});
  json["endpoints"] = json["items"] = Json::array();
  for (const Endpoint& endpoint : endpoints) json["endpoints"].push_back(mark(endpoint.value));
  const Span window = windowParam(params, outcomes.items.size());
  for (auto at = static_cast<size_t>(window.start); at < window.end; ++at) {
    const PruningOutcome& item = outcomes.items[at];
    json["items"].push_back(object({{"min", mark(item.bounds.min)},
                                    {"max", mark(item.bounds.max)},
                                    {"rows", item.rows},
                                    {"read", item.keptRows > 0},
                                    {"by", textOrNull(item.by)},
                                    {"why", item.why},
                                    {"node", item.node}}));
  }
  return json;
}

Json prunedGroups(Work& work, FileState& session, const Json& params) {
  const ExplanationRequest request(work, session, params);
  const PruningOutcomes outcomes = request.explanation.rowGroups();
  Json json = outcomesJson(request.explanation.predicate(), outcomes, params);
  uint64_t keptRows = 0;
  for (size_t rowGroup = 0; rowGroup < outcomes.items.size(); ++rowGroup) {
    if (keptRows == 0 && outcomes.items[rowGroup].keptRows > 0) json["first_kept"] = rowGroup;
    keptRows += outcomes.items[rowGroup].keptRows;
  }
  json["kept_rows"] = keptRows;
  return json;
}

Json prunedPages(Work& work, FileState& session, const Json& params) {
  const ExplanationRequest request(work, session, params);
  const auto rowGroup = static_cast<uint32_t>(countParam(params, "row_group", request.explanation.rowGroupCount()));
  return outcomesJson(request.explanation.predicate(), request.explanation.pages(work, rowGroup), params);
}

Json lookupJson(const BloomLookup& lookup) {
  if (!lookup.whyUnreliable.empty()) return object({{"why_unreliable", lookup.whyUnreliable}});
  Json json = object({{"why_unreliable", nullptr},
                      {"blocks", lookup.blockCount},
                      {"block", lookup.block},
                      {"maybe", lookup.mayBePresent},
                      {"sampled", lookup.sampledBytes < lookup.blockCount * kBloomBlockBytes},
                      {"span", lookup.span},
                      {"fill", static_cast<double>(lookup.fill.bitsSet) / static_cast<double>(lookup.sampledBytes * 8)},
                      {"false_positive_rate", lookup.fill.falsePositiveRate}});
  for (const auto& [bit, isSet] : lookup.bits) json["bits"].push_back(object({{"bit", bit}, {"set", isSet}}));
  return json;
}

Json bloomProbes(Work& work, FileState& session, const Json& params) {
  const ExplanationRequest request(work, session, params);
  const PruningExplanation& explanation = request.explanation;
  const std::vector<BloomKey>& keys = explanation.keys();
  Json json = object({{"why_unreliable", textOrNull(whyBloomCannotAnswer(explanation.predicate()))},
                      {"keys", Json::array()},
                      {"total", keys.empty() ? 0 : explanation.rowGroupCount()},
                      {"items", Json::array()}});
  if (keys.empty()) return json;
  for (const BloomKey& key : std::span(keys).first(std::min(keys.size(), kMaxEndpointsDrawn))) {
    json["keys"].push_back(object({{"value", quotedValue(*explanation.predicate().column, key.value)},
                                   {"bytes", shortened(spacedHex(key.value), 48)},
                                   {"hash", format("{:016x}", key.hash)}}));
  }
  const BloomKey& key = keys[static_cast<size_t>(countParam(params, "key", keys.size()))];
  const Span window = windowParam(params, explanation.rowGroupCount());
  MissingRangeCollector ranges;
  for (auto rowGroup = static_cast<uint32_t>(window.start); rowGroup < window.end; ++rowGroup) {
    ranges.attempt([&] { json["items"].push_back(lookupJson(explanation.lookUp(work, rowGroup, key.hash))); });
  }
  ranges.finish();
  return json;
}

Json listPredicates(Work& /*work*/, FileState& session, const Json& params) {
  const std::shared_ptr<Planner> planner = plannerFor(session.readable(), params);
  Json texts = Json::array();
  if (const std::optional<Condition>& condition = planner->pruning().query().condition) {
    for (const Predicate& predicate : condition->predicates) texts.push_back(predicate.text);
  }
  return object({{"predicates", texts}});
}

constexpr Operation kPruningOperations[] = {
    {"predicates", stateless<listPredicates>},
    {"pruned_groups", stateless<prunedGroups>},
    {"pruned_pages", stateless<prunedPages>},
    {"bloom_probes", stateless<bloomProbes>},
};

}  // namespace

Operations pruningOperations() { return kPruningOperations; }

}  // namespace underlay
