#include "filter/binding.hpp"

#include "filter/comparisons.hpp"
#include "filter/conversion.hpp"
#include "values/bounds.hpp"

namespace underlay {
namespace {

/// A part of a condition after folding: a node, or else the answer for every row and the reasons for it.
struct Folded {
  std::optional<Condition::Node> node;
  bool isTrue = false;
  std::vector<DecidingPredicate> reasons = {};
};

class Binder {
 public:
  Binder(const Schema& table, const BindColumn& bindColumn) : table_(table), bindColumn_(bindColumn) {}

  BoundCondition bind(const ParsedCondition& parsed) {
    for (const ParsedPredicate& predicate : parsed.predicates) bindPredicate(predicate);
    if (parsed.fault) throw *parsed.fault;
    if (parsed.predicates.empty()) return {};
    Folded root = fold(parsed.root);
    if (!root.node) return {std::nullopt, !root.isTrue, std::move(root.reasons), std::move(warnings_)};
    std::vector<const SchemaNode*> leaves;
    for (const Predicate& predicate : kept_) leaves.push_back(predicate.column);
    return {Condition{std::move(kept_), *std::move(root.node), columnsOf(leaves), warnings_}, false, {}, warnings_};
  }

 private:
  void bindPredicate(const ParsedPredicate& parsed) {
    const auto [column, stray] = resolveColumn(parsed.column, table_, warnings_);
    const ColumnBinding binding = bindColumn_(*column);
    const bool isPresent = binding.kind == ColumnBinding::Kind::Present;
    if (isPresent) requireOneValuePerRow(*binding.node, parsed.column.whole);
    const SchemaNode& type = isPresent && !binding.isConverted ? *binding.node : *column;
    bound_.emplace_back(predicateFor(parsed, type, stray, warnings_), binding);
    if (binding.isConverted) convertPredicate(bound_.back().first, *binding.node);
  }

  /// NOT has been pushed down, so a predicate that is unknown can be folded as one that is false.
  Folded foldPredicate(Predicate predicate, const ColumnBinding& binding) {
    const auto decided = [&](bool isTrue, std::string_view why) {
      return Folded{std::nullopt, isTrue, {{predicate.text, why}}};
    };
    if (binding.kind == ColumnBinding::Kind::Present) {
      kept_.push_back(std::move(predicate));
      return {Condition::Node{Condition::Node::Kind::Leaf, static_cast<uint32_t>(kept_.size() - 1)}};
    }
    if (binding.kind == ColumnBinding::Kind::Absent) return decided(predicate.acceptsNull, "it lacks the column");
    if (!binding.value) return decided(predicate.acceptsNull, "its partition value is null");
    if (!hasRightSize(*predicate.column, *binding.value)) throwInternal("a partition value has the wrong size");
    if (predicate.nanOrderMatters && isNan(predicate.order, *binding.value)) {
      warnOnce(warnings_, predicate.nanWarning("holds"));
    }
    const bool isTrue = predicate.accepts(*binding.value);
    return decided(isTrue, isTrue ? "its partition value matches" : "its partition value does not match");
  }

  Folded fold(const Condition::Node& parsed) {
    using enum Condition::Node::Kind;
    if (parsed.kind == Leaf) {
      auto& [predicate, binding] = bound_[parsed.predicate];
      return foldPredicate(std::move(predicate), binding);
    }
    const bool decisive = parsed.kind == Or;
    const size_t keptBefore = kept_.size();
    Condition::Node node{parsed.kind};
    std::vector<DecidingPredicate> reasons;
    for (const Condition::Node& part : parsed.parts) {
      Folded folded = fold(part);
      if (folded.node) {
        node.parts.push_back(*std::move(folded.node));
      } else if (folded.isTrue == decisive) {
        kept_.resize(keptBefore);
        return folded;
      } else {
        reasons.insert(reasons.end(), folded.reasons.begin(), folded.reasons.end());
      }
    }
    if (node.parts.empty()) return {std::nullopt, !decisive, std::move(reasons)};
    settleNan(node);
    return {node.parts.size() == 1 ? std::move(node.parts[0]) : std::move(node)};
  }

  /// In `x >= 1 AND x <= 5` the second part rejects NaN however it is ordered, so the first part's verdict is moot.
  void settleNan(const Condition::Node& node) {
    using enum Condition::Node::Kind;
    for (const Condition::Node& part : node.parts) {
      if (part.kind != Leaf) continue;
      const Predicate& decider = kept_[part.predicate];
      if (!isFloating(decider.order) || decider.acceptsNan != decider.acceptsHighest() ||
          decider.acceptsNan != (node.kind == Or))
        continue;
      for (const Condition::Node& other : node.parts) {
        Predicate& predicate = kept_[other.predicate];
        if (other.kind == Leaf && predicate.column == decider.column) predicate.nanOrderMatters = false;
      }
    }
  }

  const Schema& table_;
  const BindColumn& bindColumn_;
  /// One for each parsed predicate.
  std::vector<std::pair<Predicate, ColumnBinding>> bound_;
  /// Those that folding has left.
  std::vector<Predicate> kept_;
  std::vector<std::string> warnings_;
};

}  // namespace

BoundCondition bindCondition(const ParsedCondition& parsed, const Schema& table, const BindColumn& bindColumn) {
  return Binder(table, bindColumn).bind(parsed);
}

std::optional<Condition> parseCondition(const Schema& schema, std::string_view typed) {
  const auto asItself = [](const SchemaNode& column) { return ColumnBinding{ColumnBinding::Kind::Present, &column}; };
  return bindCondition(parseCondition(typed), schema, asItself).condition;
}

}  // namespace underlay
