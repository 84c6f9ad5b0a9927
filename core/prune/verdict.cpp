#include "prune/verdict.hpp"

#include "codec/checksum.hpp"
#include "prune/engine_bounds.hpp"
#include "prune/truncated_maximum.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

/// An engine believes a null count whatever the bounds say.
Verdict judgeAsEngine(const File& file, const Statistics& statistics, bool allNull, const Predicate& predicate,
                      PruningRules rules, const Verdict& cautious) {
  if (!predicate.pushdown.bounds || (rules == PruningRules::Hyparquet && allNull))
    return {true, predicate.pushdown.whyNoBounds, {}};
  Verdict verdict =
      judge(predicate, {.bounds = boundsForEngine(file, statistics, predicate, rules), .isAllNull = allNull});
  if (!verdict.mayMatch && cautious.mayMatch) verdict.risk = allNull ? "a null count may be too high" : cautious.why;
  return verdict;
}

}  // namespace

Verdict judge(const Predicate& predicate, const ValueSummary& summary) {
  const Bounds& bounds = summary.bounds;
  const bool isNullable = predicate.column->maxDefinition > 0;
  const bool allNull = summary.isAllNull || (isNullable && summary.valueCount && bounds.nulls == summary.valueCount);
  const auto verdict = [&](bool mayMatch, std::string_view why) { return Verdict{mayMatch, why, bounds}; };
  if (predicate.acceptsNull && isNullable && (allNull || bounds.nulls != 0)) {
    return verdict(true, allNull || bounds.nulls ? "it holds nulls" : "it has no null count that can be trusted");
  }
  if (allNull) return verdict(false, "all of its values are null");
  const size_t belowMin = bounds.min ? predicate.endpointsBelow(*bounds.min) : 0;
  const size_t belowMax = bounds.max ? predicate.endpointsBelow(*bounds.max) : predicate.endpoints.size();
  if (belowMin < belowMax || (belowMin == belowMax && predicate.acceptsAbove(belowMin))) {
    if (bounds.min && bounds.max) return verdict(true, "its bounds allow a match");
    if (!bounds.whyUnreliable.empty()) return verdict(true, bounds.whyUnreliable);
    return verdict(true, bounds.min || bounds.max ? "it has only one bound" : "it has no bounds");
  }
  if (belowMin > belowMax)
    return verdict(false, "its minimum is above its maximum, which this engine takes for an empty range");
  if (predicate.acceptsNan && bounds.nans != 0) return verdict(true, "it may hold NaN, which bounds leave out");
  if (predicate.endpoints.empty())
    return verdict(false, predicate.acceptsNull ? "it holds no null" : "no value of this type can match");
  if (belowMin == 0) return verdict(false, "its maximum is too low");
  return verdict(false, belowMin == predicate.endpoints.size() ? "its minimum is too high"
                                                               : "its bounds lie between the values that match");
}

void ConditionVerdict::intersect(ConditionVerdict other) {
  if (mayMatch) *this = std::move(other);
}

void ConditionVerdict::unite(ConditionVerdict other) {
  if (other.mayMatch) *this = {};
  if (!mayMatch) reasons.insert(reasons.end(), other.reasons.begin(), other.reasons.end());
}

ConditionVerdict judge(const Condition& condition, const std::function<ValueSummary(const SchemaNode&)>& summaryOf) {
  const auto verdictOf = [&](uint32_t index) {
    const Predicate& predicate = condition.predicates[index];
    const Verdict verdict = judge(predicate, summaryOf(*predicate.column));
    return verdict.mayMatch ? ConditionVerdict{} : ConditionVerdict{false, {{predicate.text, verdict.why}}};
  };
  return condition.combine(verdictOf, condition.root);
}

Verdict judgeChunk(const File& file, const Chunk& chunk, const Predicate& predicate, PruningRules rules) {
  if (chunk.fault) return {true, "its metadata cannot be used", {}};
  try {
    const Statistics statistics = readStatistics(chunk.statistics);
    const Bounds stored = storedBounds(statistics);
    const Bounds bounds = trustedBounds(file, *predicate.column, statistics, &chunk);
    const bool isNullable = predicate.column->maxDefinition > 0;
    // A stored bound contradicts a count that makes every value null.
    Verdict cautious =
        judge(predicate, {bounds, stored.min || stored.max ? std::nullopt : std::optional(chunk.numRows)});
    if (bounds.max && !bounds.deprecated && mayTruncateWithoutRounding(file, bounds.max->size()))
      cautious = allowingTruncatedMaximum(cautious, predicate);
    if (rules == PruningRules::Cautious) return cautious;
    return judgeAsEngine(file, statistics, isNullable && stored.nulls == chunk.numRows, predicate, rules, cautious);
  } catch (const Fault&) {
    return {true, "its statistics are damaged", {}};
  }
}

Verdict judgePage(const File& file, const ColumnIndex& index, size_t page, uint64_t rows, const Predicate& predicate,
                  PruningRules rules) {
  const Bounds bounds = trustedBounds(file, *predicate.column, index, page);
  // Because of WriterBug::NanPageCalledNull, a null page must agree with a null count that can be trusted.
  const bool isAllNull = index.nullPages[page] && (index.nullCounts.empty() || bounds.nulls == rows);
  const Verdict cautious = judge(predicate, {.bounds = bounds, .isAllNull = isAllNull});
  if (rules == PruningRules::Cautious) return cautious;
  Statistics stated;
  if (!index.nullPages[page]) stated = {.min = index.mins[page], .max = index.maxes[page]};
  if (!index.nullCounts.empty()) stated.nullCount = index.nullCounts[page];
  return judgeAsEngine(file, stated, index.nullPages[page], predicate, rules, cautious);
}

bool enginesMayDifferOnNan(const File& file, const Chunk& chunk, const Predicate& predicate) {
  if (!isFloating(predicate.order) || predicate.acceptsNan != predicate.acceptsHighest()) {
    return predicate.nanOrderMatters;
  }
  // Where all values between the bounds have one verdict, DuckDB gives it to every row, NaN included.
  const Bounds bounds = judgeChunk(file, chunk, predicate, PruningRules::DuckDb).bounds;
  const size_t belowMin = bounds.min ? predicate.endpointsBelow(*bounds.min) : 0;
  const size_t belowMax = bounds.max ? predicate.endpointsBelow(*bounds.max) : predicate.endpoints.size();
  return belowMin == belowMax && predicate.acceptsAbove(belowMin) != predicate.acceptsNan;
}

std::string riskWarning(std::string_view risk) {
  return format(
      "This model prunes as its engine does, by statistics that Underlay does not rely on here: {}. Its count "
      "of matches may be too low; run the query without an engine's preset for the true count.",
      risk);
}

std::string_view whyBloomCannotAnswer(const Predicate& predicate) {
  const SchemaNode& column = *predicate.column;
  if (predicate.soughtValues().empty()) return "a Bloom filter answers only = and IN";
  if (!predicate.pushdown.bloom) return "this engine does not ask a Bloom filter about such a predicate";
  if (predicate.order == Order::Decimal && predicate.endpoints[0].value.size() != column.valueWidth()) {
    return "a decimal of no fixed width has many forms, each with its own hash";
  }
  const bool isHashAgreed = column.physical() != PhysicalType::Boolean && column.physical() != PhysicalType::Int96;
  return isHashAgreed ? "" : "writers do not agree on this type's hash";
}

std::vector<BloomKey> bloomKeys(const Predicate& predicate) {
  std::vector<BloomKey> keys;
  if (!whyBloomCannotAnswer(predicate).empty()) return keys;
  for (const Bytes sought : predicate.soughtValues()) {
    std::vector<uint8_t> value(sought.begin(), sought.end());
    keys.push_back({value, xxHash64(value)});
    if (isFloating(predicate.order) && floatingValue(predicate.order, value) == 0) {
      // The two zeros are equal, but hash differently.
      value.back() ^= 0x80;
      keys.push_back({value, xxHash64(value)});
    }
  }
  return keys;
}

}  // namespace underlay
