#include "simulate/pruning_effect.hpp"

#include "bytes/utf8.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

enum class Mechanism : uint8_t { Statistics, Bloom, PageIndex };

struct KeptReason {
  std::string text;
  /// Whether one sought value lies within the row group's bounds.
  bool isWithinBounds = false;

  bool operator==(const KeptReason&) const = default;
};

/// What the metadata could not rule out.
struct Remainder {
  std::vector<uint32_t> rowGroups;
  uint64_t rows = 0;
};

Remainder remainderOf(const PruningState& pruning, Pruning prune) {
  Remainder remainder;
  for (uint32_t rowGroup = 0; rowGroup < pruning.groups().size(); ++rowGroup) {
    const uint64_t rows = pruning.candidates(rowGroup, prune).count();
    if (rows > 0) remainder.rowGroups.push_back(rowGroup);
    remainder.rows += rows;
  }
  return remainder;
}

/// Why one predicate rules out nothing in one row group. Empty if it does, and only the rest of the condition keeps the
/// rows.
KeptReason whyKept(const PruningState& pruning, Mechanism mechanism, uint32_t rowGroup, size_t index) {
  const File& file = pruning.file();
  const Predicate& predicate = pruning.query().condition->predicates[index];
  const PruningState::Evidence& evidence = pruning.groups()[rowGroup].evidence[index];
  const Chunk chunk = file.chunk({rowGroup, predicate.column->firstColumn});
  const std::string column = shortened(predicate.column->dottedName(), 60);
  if (chunk.fault) return {format("the metadata of {} cannot be used", column)};
  if (mechanism == Mechanism::Statistics) {
    if (!evidence.statisticsAllow) return {};
    const Verdict verdict = judgeChunk(file, chunk, predicate, pruning.query().rules);
    const bool isBounded = verdict.bounds.min && verdict.bounds.max;
    if (isBounded && !predicate.acceptsNull && predicate.soughtValues().size() == 1) {
      return {"the value lies within the bounds of " + column, true};
    }
    return {format("{} must be read because {}", column, verdict.why)};
  }
  if (mechanism == Mechanism::Bloom) {
    if (!chunk.bloomOffset) return {column + " has no Bloom filter"};
    if (pruning.keys(index).empty()) return {std::string(whyBloomCannotAnswer(predicate))};
    if (!evidence.filterAllows) return {};
    return {format("the Bloom filter of {} {}", column, evidence.filter ? "answers maybe" : "cannot be used")};
  }
  if (!chunk.columnIndex || !chunk.offsetIndex) return {column + " has no page index"};
  const PageIndex* pageIndex = pruning.pageIndexOf(chunk.id);
  if (!evidence.pagesAllow || pageIndex == nullptr || !pruning.whyPageIndexIsIgnored().empty())
    return {format("the page index of {} cannot be used", column)};
  if (evidence.pagesAllow->count() < chunk.numRows) return {};
  return {pageIndex->offsets->pages.size() == 1 ? column + " has only one page"
                                                : format("every page of {} may match", column)};
}

/// For each of the first few predicates, its reasons and in how many of the row groups each holds.
std::string whyNothingIsRuledOut(const PruningState& pruning, Mechanism mechanism,
                                 const std::vector<uint32_t>& rowGroups) {
  constexpr size_t kMaxClauses = 3;
  std::string clauses;
  std::vector<std::string> written;
  for (size_t index = 0; index < pruning.query().condition->predicates.size(); ++index) {
    std::vector<KeptReason> reasons;
    for (const uint32_t rowGroup : rowGroups) {
      reasons.push_back(whyKept(pruning, mechanism, rowGroup, index));
    }
    while (!reasons.empty()) {
      const KeptReason reason = reasons.front();
      const size_t count = std::erase(reasons, reason);
      std::string clause = reason.text;
      if (clause.empty()) {
        clause = format("the rows ruled out for `{}` may match the other side of an OR",
                        shortened(pruning.query().condition->predicates[index].text, 60));
      }
      if (reason.isWithinBounds && count > 1) clause += ", so the row groups overlap in that column";
      if (count < rowGroups.size()) clause = format("in {} of them, {}", count, clause);
      if (std::ranges::contains(written, clause)) continue;
      if (written.size() == kMaxClauses) return clauses + "; and so on";
      written.push_back(clause);
      clauses += (clauses.empty() ? "" : "; ") + clause;
    }
  }
  return clauses;
}

}  // namespace

std::string pruningEffect(const PruningState& pruning, Pruning before, Pruning after) {
  Mechanism mechanism = Mechanism::PageIndex;
  std::string_view subject = "The page index";
  bool isOn = after.pageIndex;
  if (before.statistics != after.statistics) {
    mechanism = Mechanism::Statistics;
    subject = "Statistics";
    isOn = after.statistics;
  } else if (before.bloom != after.bloom) {
    mechanism = Mechanism::Bloom;
    subject = "Bloom filters";
    isOn = after.bloom;
  }
  const bool byRow = mechanism == Mechanism::PageIndex;
  const Remainder without = remainderOf(pruning, isOn ? before : after);
  const Remainder with = remainderOf(pruning, isOn ? after : before);
  const uint64_t total = byRow ? without.rows : without.rowGroups.size();
  const uint64_t ruledOut = total - (byRow ? with.rows : with.rowGroups.size());
  const std::string_view left = without.rows < pruning.file().numRows() ? " left" : "";
  const std::string among = format("{}{}", plural(total, byRow ? "row" : "row group"), left);
  const std::string_view rules = byRow ? "rules" : "rule";
  if (!isOn) {
    return format("{}, now off, ruled out {}", subject,
                  ruledOut == 0 ? "nothing" : format("{} of {}", grouped(ruledOut), among));
  }
  if (total == 0) return format("{} {} nothing left to rule out", subject, byRow ? "has" : "have");
  if (ruledOut > 0) return format("{} {} out {} of {}", subject, rules, grouped(ruledOut), among);
  return format("{} {} out nothing in {}{}: {}", subject, rules, plural(without.rowGroups.size(), "row group"), left,
                whyNothingIsRuledOut(pruning, mechanism, without.rowGroups));
}

}  // namespace underlay
