#include "bytes/limits.hpp"
#include "bytes/utf8.hpp"
#include "filter/column_reference.hpp"
#include "filter/comparisons.hpp"
#include "filter/typed_value.hpp"
#include "format/column_names.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

/// Each one keeps a bit for every row of a row group. An IN list counts once.
constexpr size_t kMaxPredicates = 1000;

using Node = Condition::Node;

class Parser : TokenStream {
 public:
  Parser(const Schema& schema, std::string_view typed) : TokenStream(typed), schema_(schema), typed_(typed) {}

  std::optional<Condition> parse() {
    if (peek().kind == Token::Kind::End) return std::nullopt;
    if (!peek(1).isComparison()) take("where");
    condition_.root = list(Node::Kind::Or, false, 0);
    take(";");
    if (peek().is(",")) peek().refuse("expected AND, OR or the end; a number is written without commas");
    if (peek().kind != Token::Kind::End) expected("AND, OR or the end");
    std::vector<const SchemaNode*> leaves;
    for (const Predicate& predicate : condition_.predicates) leaves.push_back(predicate.column);
    condition_.columns = columnsOf(leaves);
    condition_.warnings = std::move(warnings);
    return std::move(condition_);
  }

 private:
  /// Parts joined by one keyword. Under NOT, De Morgan's laws swap the two.
  Node list(Node::Kind written, bool negated, int depth) {
    const bool isOr = written == Node::Kind::Or;
    Node node{isOr != negated ? Node::Kind::Or : Node::Kind::And};
    do {
      node.parts.push_back(isOr ? list(Node::Kind::And, negated, depth) : factor(negated, depth));
    } while (take(isOr ? "or" : "and"));
    settleNan(node);
    return node.parts.size() == 1 ? std::move(node.parts[0]) : std::move(node);
  }

  /// In `x >= 1 AND x <= 5` the second part rejects NaN however it is ordered, so the first part's verdict is moot.
  void settleNan(const Node& node) {
    for (const Node& part : node.parts) {
      if (part.kind != Node::Kind::Leaf) continue;
      const Predicate& decider = condition_.predicates[part.predicate];
      if (!isFloating(decider.order) || decider.acceptsNan != decider.acceptsHighest() ||
          decider.acceptsNan != (node.kind == Node::Kind::Or))
        continue;
      for (const Node& other : node.parts) {
        Predicate& predicate = condition_.predicates[other.predicate];
        if (other.kind == Node::Kind::Leaf && predicate.column == decider.column) predicate.nanOrderMatters = false;
      }
    }
  }

  Node factor(bool negated, int depth) {
    while (take("not")) negated = !negated;
    if (!peek().is("(")) return leaf(negated);
    const Token& opening = next();
    if (depth >= limits::kNesting) opening.refuse(format("brackets nest more than {} deep", limits::kNesting));
    Node node = list(Node::Kind::Or, negated, depth + 1);
    if (peek().kind == Token::Kind::End) opening.refuse("this bracket is never closed");
    if (!take(")")) expected("AND, OR or a closing bracket");
    return node;
  }

  Node leaf(bool negated) {
    const Token& first = peek();
    if (condition_.predicates.size() == kMaxPredicates) {
      first.refuse(
          format("a condition may have {} predicates; IN takes any number of values", grouped(kMaxPredicates)));
    }
    Predicate predicate = startsWithValue(*this) ? readValueFirst(negated) : readColumnFirst(negated);
    const std::string_view typed = typed_.substr(first.span.start, previous().span.end - first.span.start);
    predicate.text = (negated ? "NOT " : "") + shortened(utf8(asBytes(typed)), 200);
    predicate.nanOrderMatters = isFloating(predicate.order) && predicate.acceptsNan != predicate.acceptsHighest();
    condition_.predicates.push_back(std::move(predicate));
    return {Node::Kind::Leaf, static_cast<uint32_t>(condition_.predicates.size() - 1)};
  }

  Predicate readValueFirst(bool negated) {
    const TypedValue value = readTypedValue(*this);
    if (!peek().isComparison()) expected("=, !=, <, <=, > or >=");
    std::string sign = next().text;
    if (sign[0] == '<' || sign[0] == '>') sign[0] = sign[0] == '<' ? '>' : '<';
    Comparison comparison(readColumnReference(schema_, *this), negated);
    comparison.compareWith(sign, literalFor(comparison.predicate, value, *this));
    return std::move(comparison.predicate);
  }

  Predicate readColumnFirst(bool negated) {
    Comparison comparison(readColumnReference(schema_, *this), negated);
    readComparison(comparison);
    return std::move(comparison.predicate);
  }

  void readComparison(Comparison& comparison) {
    if (peek().isComparison()) {
      const std::string& sign = next().text;
      return comparison.compareWith(sign, literal(comparison));
    }
    const bool isBoolean = comparison.predicate.order == Order::Boolean;
    const bool afterIs = take("is");
    const bool afterNot = take("not");
    comparison.negated ^= afterNot;
    if (afterIs) {
      if (isBoolean && (peek().is("true") || peek().is("false"))) return comparison.isTruth(*literal(comparison));
      if (!take("null")) expected("NULL or NOT NULL");
      return comparison.isNull();
    }
    if (take("in")) return readList(comparison);
    if (take("like")) return readPattern(comparison);
    if (take("between")) {
      const std::optional<Literal> low = literal(comparison);
      if (!take("and")) expected("AND");
      return comparison.between(low, literal(comparison));
    }
    if (isBoolean && !afterNot) return comparison.compareWith("=", Literal{{1}});
    expected(afterNot ? "IN, BETWEEN or LIKE" : "=, !=, <, <=, >, >=, IN, BETWEEN, LIKE or IS");
  }

  void readList(Comparison& comparison) {
    if (!take("(")) expected("a list in round brackets, such as (1, 2)");
    std::vector<std::optional<Literal>> literals;
    do {
      literals.push_back(literal(comparison));
    } while (take(",") && !peek().is(")"));
    if (!take(")")) expected("a comma or a closing bracket");
    comparison.predicate.isList = true;
    comparison.among(literals);
  }

  void readPattern(Comparison& comparison) {
    if (peek().kind != Token::Kind::Text) expected("a pattern in single quotes, such as 'abc%'");
    const Token& pattern = next();
    if (!take("escape")) {
      const std::string_view text = pattern.text;
      if (text.contains("\\_") || text.contains("\\%") || text.contains("\\\\")) {
        warn(
            "The backslash in this pattern escapes the next character, as in Spark. DuckDB needs ESCAPE '\\' for "
            "that.");
      }
      return comparison.like(pattern, '\\');
    }
    if (peek().kind != Token::Kind::Text || peek().text.size() != 1) expected("one character in single quotes");
    comparison.like(pattern, next().text[0]);
  }

  std::optional<Literal> literal(const Comparison& comparison) {
    return literalFor(comparison.predicate, readTypedValue(*this), *this);
  }

  const Schema& schema_;
  std::string_view typed_;
  Condition condition_;
};

}  // namespace

std::optional<Condition> parseCondition(const Schema& schema, std::string_view typed) {
  return Parser(schema, typed).parse();
}

}  // namespace underlay
