#include "bytes/limits.hpp"
#include "bytes/utf8.hpp"
#include "filter/parsed_condition.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

/// Each one keeps a bit for every row of a row group. An IN list counts once.
constexpr size_t kMaxPredicates = 1000;

using Node = Condition::Node;
using Form = ParsedPredicate::Form;

class Parser : TokenStream {
 public:
  Parser(std::string_view typed, ParsedCondition& condition)
      : TokenStream(typed), typed_(typed), condition_(condition) {}

  void parse() {
    if (peek().kind == Token::Kind::End) return;
    if (!peek(1).isComparison()) take("where");
    condition_.root = list(Node::Kind::Or, false, 0);
    take(";");
    if (peek().is(",")) peek().refuse("expected AND, OR or the end; a number is written without commas");
    if (peek().kind != Token::Kind::End) expected("AND, OR or the end");
  }

 private:
  /// Parts joined by one keyword. Under NOT, De Morgan's laws swap the two.
  Node list(Node::Kind written, bool negated, int depth) {
    const bool isOr = written == Node::Kind::Or;
    Node node{isOr != negated ? Node::Kind::Or : Node::Kind::And};
    do {
      node.parts.push_back(isOr ? list(Node::Kind::And, negated, depth) : factor(negated, depth));
    } while (take(isOr ? "or" : "and"));
    return node.parts.size() == 1 ? std::move(node.parts[0]) : std::move(node);
  }

  Node factor(bool negated, int depth) {
    while (take("not")) negated = !negated;
    if (!peek().is("(")) return leaf(negated, depth);
    const Token& opening = next();
    if (depth >= limits::kNesting) opening.refuse(format("brackets nest more than {} deep", limits::kNesting));
    Node node = list(Node::Kind::Or, negated, depth + 1);
    if (peek().kind == Token::Kind::End) opening.refuse("this bracket is never closed");
    if (!take(")")) expected("AND, OR or a closing bracket");
    return node;
  }

  Node leaf(bool negated, int depth) {
    const Token& first = peek();
    if (condition_.predicates.size() == kMaxPredicates) {
      first.refuse(
          format("a condition may have {} predicates; IN takes any number of values", grouped(kMaxPredicates)));
    }
    const bool isValueFirst = startsWithValue(*this);
    std::vector<TypedValue> values;
    Token sign;
    if (isValueFirst) {
      values.push_back(readTypedValue(*this));
      if (!peek().isComparison()) expected("=, !=, <, <=, > or >=");
      sign = next();
      if (sign.text[0] == '<' || sign.text[0] == '>') sign.text[0] = sign.text[0] == '<' ? '>' : '<';
    }
    // Added before the rest is read, so that binding can find a mistake in it that comes before a syntax error.
    ParsedPredicate& predicate =
        condition_.predicates.emplace_back(ParsedPredicate{.column = readColumnReference(*this),
                                                           .negated = negated,
                                                           .isValueFirst = isValueFirst,
                                                           .isInBrackets = depth > 0,
                                                           .values = std::move(values),
                                                           .token = std::move(sign)});
    const ColumnReference& column = predicate.column;
    if (!column.mayBeOddName && !column.unsupported.empty()) column.whole.refuse(column.unsupported);
    predicate.form = isValueFirst ? Form::Compare : readComparison(predicate);
    predicate.span = {first.span.start, previous().span.end};
    const std::string_view typed = typed_.substr(predicate.span.start, predicate.span.size());
    predicate.text = (negated ? "NOT " : "") + shortened(utf8(asBytes(typed)), 200);
    return {Node::Kind::Leaf, static_cast<uint32_t>(condition_.predicates.size() - 1)};
  }

  Form readComparison(ParsedPredicate& predicate) {
    predicate.token = peek();
    if (peek().isComparison()) {
      next();
      readValue(predicate);
      return Form::Compare;
    }
    const bool afterIs = take("is");
    const bool afterNot = take("not");
    predicate.negated ^= afterNot;
    if (afterIs) {
      if (take("null")) return Form::IsNull;
      if (!peek().is("true") && !peek().is("false")) expected("NULL or NOT NULL");
      readValue(predicate);
      return Form::IsTruth;
    }
    if (take("in")) return readList(predicate);
    if (take("like")) return readPattern(predicate);
    if (take("between")) {
      readValue(predicate);
      if (!take("and")) expected("AND");
      readValue(predicate);
      return Form::Between;
    }
    if (afterNot) expected("IN, BETWEEN or LIKE");
    return Form::Bare;
  }

  Form readList(ParsedPredicate& predicate) {
    if (!take("(")) expected("a list in round brackets, such as (1, 2)");
    do {
      readValue(predicate);
    } while (take(",") && !peek().is(")"));
    if (!take(")")) expected("a comma or a closing bracket");
    return Form::In;
  }

  Form readPattern(ParsedPredicate& predicate) {
    if (peek().kind != Token::Kind::Text) expected("a pattern in single quotes, such as 'abc%'");
    predicate.token = next();
    if (take("escape")) {
      if (peek().kind != Token::Kind::Text || peek().text.size() != 1) expected("one character in single quotes");
      predicate.escape = next().text[0];
    }
    return Form::Like;
  }

  void readValue(ParsedPredicate& predicate) { predicate.values.push_back(readTypedValue(*this)); }

  std::string_view typed_;
  ParsedCondition& condition_;
};

}  // namespace

ParsedCondition parseCondition(std::string_view typed) {
  ParsedCondition condition;
  try {
    Parser(typed, condition).parse();
  } catch (const Fault& fault) {
    condition.fault = fault;
  }
  return condition;
}

}  // namespace underlay
