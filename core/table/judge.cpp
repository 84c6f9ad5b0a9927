#include "table/judge.hpp"

#include <cmath>

#include "analysis/axis.hpp"
#include "bytes/utf8.hpp"
#include "filter/comparisons.hpp"
#include "filter/conversion.hpp"
#include "json/string.hpp"
#include "text/format.hpp"
#include "values/value_text.hpp"

namespace underlay::table {
namespace {

constexpr size_t kMaxReasons = 3;

std::optional<protocol::RangeEnd> rangeEnd(const SchemaNode& column, std::optional<Bytes> value) {
  if (!value) return std::nullopt;
  const double number = numberOf(comparisonOrder(column), *value);
  return protocol::RangeEnd{displayValue(column, *value), std::isfinite(number) ? std::optional(number) : std::nullopt};
}

/// Why a claim rules a predicate out, as a clause; empty if it does not.
std::string whyRuledOut(const Predicate& predicate, const Stated& stated) {
  const SchemaNode& column = *predicate.column;
  const Verdict verdict = underlay::judge(predicate, stated.summary());
  if (!stated.partition.empty()) {
    const std::vector<Bytes> sought = predicate.soughtValues();
    const auto isHere = [&](Bytes value) { return stated.isInBucket(column, value); };
    const bool mayMatch = verdict.mayMatch && (sought.empty() || std::ranges::any_of(sought, isHere));
    return mayMatch ? "" : "it is in the partition " + stated.partition;
  }
  if (verdict.mayMatch) return "";
  if (!stated.min || !stated.max) return format("by the log, {}", verdict.why);
  return format("by the log, {} ({} to {})", verdict.why, quotedValue(column, *stated.min),
                quotedValue(column, *stated.max));
}

/// The first reason that each part of a condition has. A reason's text is its whole clause.
ConditionVerdict judgeStated(const Condition& condition, const std::vector<Stated>& claims, bool byPartition) {
  const auto verdictOf = [&](uint32_t index) {
    const Predicate& predicate = condition.predicates[index];
    for (const Stated& stated : claims) {
      if (stated.field->node != predicate.column || (byPartition && stated.partition.empty())) continue;
      if (const std::string why = whyRuledOut(predicate, stated); !why.empty())
        return ConditionVerdict{false, {{format("{}: {}", predicate.text, why), {}}}};
    }
    return ConditionVerdict{};
  };
  return condition.combine(verdictOf, condition.root);
}

std::optional<protocol::ValueRange> statedRange(const std::vector<Stated>& claims, const SchemaNode& column) {
  const Order order = comparisonOrder(column);
  std::optional<Bytes> min;
  std::optional<Bytes> max;
  for (const Stated& stated : claims) {
    if (stated.field->node != &column) continue;
    if (stated.min && (!min || compare(order, *stated.min, *min) > 0)) min = *stated.min;
    if (stated.max && (!max || compare(order, *stated.max, *max) < 0)) max = *stated.max;
  }
  if (!min && !max) return std::nullopt;
  return protocol::ValueRange{rangeEnd(column, min), rangeEnd(column, max)};
}

/// Whether the values just above an endpoint pass, for `Condition::combine`.
struct Passes {
  void intersect(Passes other) { value &= other.value; }
  void unite(Passes other) { value |= other.value; }

  bool value;
};

}  // namespace

EntryJudge::EntryJudge(const TableSchema& table, std::string_view where, bool isPartial,
                       std::vector<std::string>& warnings)
    : table_(table) {
  const ParsedCondition parsed = parseCondition(where);
  for (const ParsedPredicate& predicate : parsed.predicates) {
    condition_.predicates.emplace_back();
    try {
      std::vector<std::string> doubts;
      const auto [column, stray] = resolveColumn(predicate.column, table.schema(), isPartial ? doubts : warnings);
      if (doubts.empty()) condition_.predicates.back() = predicateFor(predicate, *column, stray, warnings);
    } catch (const Fault&) {
      if (!isPartial) throw;
    }
  }
  if (parsed.fault) throw *parsed.fault;
  condition_.root = parsed.root;
}

protocol::JudgedEntry EntryJudge::judge(const protocol::TableEntry& entry, bool usesStatistics,
                                        const SchemaNode* column) const {
  protocol::JudgedEntry judged{.partition = "{"};
  for (const protocol::PartitionValue& partition : entry.partition) {
    if (judged.partition.size() > 1) judged.partition += ',';
    appendJsonString(judged.partition, asBytes(partition.name));
    judged.partition.append(":").append(partitionJson(table_, partition));
  }
  judged.partition += '}';
  std::vector<Stated> claims;
  try {
    claims = statedOf(table_, entry);
  } catch (const Fault& fault) {
    // The file is kept, and reading it reports the fault.
    if (fault.kind != FaultKind::Damaged) throw;
  }
  if (column != nullptr) judged.range = statedRange(claims, *column);
  for (const bool byPartition : {true, false}) {
    if (condition_.predicates.empty() || (!byPartition && !usesStatistics)) break;
    const ConditionVerdict verdict = judgeStated(condition_, claims, byPartition);
    if (verdict.mayMatch) continue;
    judged.ruled_out_by.emplace().index = byPartition ? 0 : 1;
    judged.why = describeReasons(verdict.reasons);
    break;
  }
  return judged;
}

std::optional<std::vector<protocol::ValueRange>> EntryJudge::accepted(const SchemaNode& column) const {
  const Order order = comparisonOrder(column);
  const auto isBefore = [order](const Endpoint& a, const Endpoint& b) { return precedes(order, a, b); };
  std::vector<const Endpoint*> endpoints;
  for (const Predicate& predicate : condition_.predicates) {
    if (predicate.column != &column) continue;
    for (const Endpoint& endpoint : predicate.endpoints) endpoints.push_back(&endpoint);
  }
  if (endpoints.empty()) return std::nullopt;
  std::ranges::sort(endpoints, [&](const Endpoint* a, const Endpoint* b) { return isBefore(*a, *b); });
  const auto passesAbove = [&](const Endpoint* endpoint) {
    const auto passes = [&](uint32_t index) {
      const Predicate& predicate = condition_.predicates[index];
      if (predicate.column != &column) return Passes{true};
      const auto& own = predicate.endpoints;
      const auto below = endpoint == nullptr ? own.begin() : std::ranges::upper_bound(own, *endpoint, isBefore);
      return Passes{predicate.acceptsAbove(static_cast<size_t>(below - own.begin()))};
    };
    return condition_.combine(passes, condition_.root).value;
  };
  bool isOpen = passesAbove(nullptr);
  std::vector<protocol::ValueRange> ranges(isOpen ? 1 : 0);
  for (const Endpoint* endpoint : endpoints) {
    if (passesAbove(endpoint) == isOpen) continue;
    isOpen = !isOpen;
    (isOpen ? ranges.emplace_back().min : ranges.back().max) = rangeEnd(column, endpoint->value);
  }
  return ranges;
}

std::string describeReasons(const std::vector<DecidingPredicate>& reasons) {
  std::vector<std::string> clauses;
  for (const auto& [text, why] : reasons) {
    warnOnce(clauses, why.empty() ? text : format("{}: {}", text, why));
    if (clauses.size() > kMaxReasons) break;
  }
  std::string sentence;
  for (size_t at = 0; at < clauses.size(); ++at)
    sentence.append(at == 0 ? "" : "; ").append(at == kMaxReasons ? "and more" : clauses[at]);
  return sentence;
}

std::optional<std::string> whyFooterRulesOut(const PruningState& pruning) {
  const Query& query = pruning.query();
  if (query.whyNoRowMatches || !query.condition) return query.whyNoRowMatches;
  const File& file = pruning.file();
  std::vector<DecidingPredicate> reasons;
  for (uint32_t rowGroup = 0; rowGroup < file.rowGroups().size(); ++rowGroup) {
    if (pruning.isInQuestion(rowGroup, true)) return std::nullopt;
    const auto verdictOf = [&](uint32_t index) {
      const Predicate& predicate = query.condition->predicates[index];
      const Verdict verdict =
          judgeChunk(file, file.chunk({rowGroup, predicate.column->firstColumn}), predicate, query.rules);
      return verdict.mayMatch ? ConditionVerdict{} : ConditionVerdict{false, {{predicate.text, verdict.why}}};
    };
    std::ranges::copy(query.condition->combine(verdictOf, query.condition->root).reasons, std::back_inserter(reasons));
  }
  if (reasons.empty()) return "it has no rows";
  if (file.rowGroups().size() == 1) return describeReasons(reasons);
  return format("in each of its {}, {}", plural(file.rowGroups().size(), "row group"), describeReasons(reasons));
}

protocol::ValueRange rangeInFooter(const File& file, const SchemaNode& stored, const SchemaNode& column) {
  const Order order = comparisonOrder(stored);
  std::optional<Value> min;
  std::optional<Value> max;
  try {
    for (uint32_t rowGroup = 0; rowGroup < file.rowGroups().size(); ++rowGroup) {
      const Chunk chunk = file.chunk({rowGroup, stored.firstColumn});
      if (chunk.fault) return {};
      const Bounds bounds = trustedBounds(file, stored, readStatistics(chunk.statistics), &chunk);
      if (bounds.nulls == chunk.numRows && !bounds.min) continue;
      if (!bounds.min || !bounds.max) return {};
      if (!min || compare(order, *bounds.min, *min) < 0) min.emplace(bounds.min->begin(), bounds.min->end());
      if (!max || compare(order, *bounds.max, *max) > 0) max.emplace(bounds.max->begin(), bounds.max->end());
    }
    if (!min || !max) return {};
    const auto endOf = [&](const Value& value) {
      std::optional<protocol::RangeEnd> end = rangeEnd(column, convertValue(stored, column, value).value);
      end->text = displayValue(stored, value);
      return end;
    };
    return {endOf(*min), endOf(*max)};
  } catch (const Fault&) {
    return {};
  }
}

}  // namespace underlay::table
