#include "bytes/limits.hpp"
#include "bytes/utf8.hpp"
#include "filter/comparisons.hpp"
#include "format/column_names.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

/// Each one keeps a bit for every row of a row group. An IN list counts once.
constexpr size_t kMaxPredicates = 1000;

using Kind = Token::Kind;
using Node = Condition::Node;

bool isSign(const Token& token) {
  return token.kind == Kind::Symbol && std::string_view("=!<>").contains(token.text[0]);
}

bool looksLikeValue(const Token& token) {
  if (token.kind != Kind::Bare) return token.kind == Kind::Text || token.kind == Kind::Hex;
  return std::string_view("0123456789+-.").contains(token.text[0]) || token.is("true") || token.is("false") ||
         token.is("null");
}

class Parser {
 public:
  Parser(const Schema& schema, std::string_view typed) : schema_(schema), typed_(typed), tokens_(tokenize(typed)) {}

  std::optional<Condition> parse() {
    if (peek().kind == Kind::End) return std::nullopt;
    if (!isSign(peek(1))) take("where");
    condition_.root = list(Node::Kind::Or, false, 0);
    take(";");
    if (peek().is(",")) peek().refuse("expected AND, OR or the end; a number is written without commas");
    if (peek().kind != Kind::End) expected("AND, OR or the end");
    std::vector<const SchemaNode*> leaves;
    for (const Predicate& predicate : condition_.predicates) leaves.push_back(predicate.column);
    condition_.columns = columnsOf(leaves);
    return std::move(condition_);
  }

 private:
  const Token& peek(size_t ahead = 0) const { return tokens_[std::min(at_ + ahead, tokens_.size() - 1)]; }
  bool take(std::string_view word) {
    if (!peek().is(word)) return false;
    ++at_;
    return true;
  }
  [[noreturn]] void expected(std::string_view what) const {
    peek().refuse(format("expected {}, but found {}", what, peek().shown()));
  }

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
    if (!peek().is("(")) return test(negated);
    const Token& opening = tokens_[at_++];
    if (depth >= limits::kNesting) opening.refuse(format("brackets nest more than {} deep", limits::kNesting));
    Node node = list(Node::Kind::Or, negated, depth + 1);
    if (peek().kind == Kind::End) opening.refuse("this bracket is never closed");
    if (!take(")")) expected("AND, OR or a closing bracket");
    return node;
  }

  Node test(bool negated) {
    const Token& first = peek();
    if (condition_.predicates.size() == kMaxPredicates) {
      first.refuse(format("a condition may have {} tests; IN takes any number of values", grouped(kMaxPredicates)));
    }
    const bool valueFirst = looksLikeValue(first) && isSign(peek(1)) && !looksLikeValue(peek(2));
    if (valueFirst) at_ += 2;
    Comparison comparison(column(), negated);
    if (valueFirst) {
      std::string sign = (&first + 1)->text;
      if (sign[0] == '<' || sign[0] == '>') sign[0] = sign[0] == '<' ? '>' : '<';
      comparison.compareWith(sign, literalOf(comparison, first));
    } else {
      readPredicate(comparison);
    }
    const std::string_view typed = typed_.substr(first.span.start, tokens_[at_ - 1].span.end - first.span.start);
    comparison.predicate.text = (negated ? "NOT " : "") + shortened(utf8(asBytes(typed)), 200);
    condition_.predicates.push_back(std::move(comparison.predicate));
    return {Node::Kind::Leaf, static_cast<uint32_t>(condition_.predicates.size() - 1)};
  }

  const SchemaNode& column() {
    if (peek().kind != Kind::Bare && peek().kind != Kind::Name) expected("a column");
    std::vector<NamePart> parts;
    Token whole = peek();
    for (bool more = true; more && (peek().kind == Kind::Bare || peek().kind == Kind::Name);) {
      const Token& token = tokens_[at_++];
      whole.span.end = token.span.end;
      if (token.kind == Kind::Name) parts.push_back({token.text, true});
      for (size_t from = 0, dot = 0; token.kind == Kind::Bare && from < token.text.size(); from = dot + 1) {
        dot = std::min(token.text.find('.', from), token.text.size());
        if (dot > from) parts.push_back({token.text.substr(from, dot - from)});
      }
      more = (token.kind == Kind::Bare && token.text.ends_with('.')) ||
             (peek().kind == Kind::Bare && peek().text.starts_with('.'));
    }
    if (parts.empty()) whole.refuse("expected a column");
    const SchemaNode& node = findNode(schema_, parts, whole.span);
    const std::string name = shortened(node.dottedName(), 100);
    if (node.columnCount == 0) whole.refuse(name + " holds no values");
    const SchemaNode& leaf = schema_.column(node.firstColumn);
    if (leaf.maxRepetition > 0) whole.refuse(name + " is or holds a list or map; a condition needs one value a row");
    if (!node.isLeaf()) whole.refuse(format("{} is a group; name a column in it, such as {}", name, leaf.dottedName()));
    return node;
  }

  void readPredicate(Comparison& comparison) {
    if (isSign(peek())) {
      const std::string& sign = tokens_[at_++].text;
      return comparison.compareWith(sign, literal(comparison));
    }
    const bool isBoolean = comparison.predicate.order == Order::Boolean;
    const bool afterIs = take("is");
    const bool afterNot = take("not");
    comparison.negated ^= afterNot;
    if (afterIs) {
      if (isBoolean && (peek().is("true") || peek().is("false"))) return comparison.isTruth(*literal(comparison));
      return take("null") ? comparison.isNull() : expected("NULL or NOT NULL");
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
    comparison.among(literals);
  }

  void readPattern(Comparison& comparison) {
    if (peek().kind != Kind::Text) expected("a pattern in single quotes, such as 'abc%'");
    const Token& pattern = tokens_[at_++];
    if (!take("escape")) return comparison.like(pattern, '\\');
    if (peek().kind != Kind::Text || peek().text.size() != 1) expected("one character in single quotes");
    comparison.like(pattern, tokens_[at_++].text[0]);
  }

  std::optional<Literal> literal(const Comparison& comparison) {
    if (peek(1).kind == Kind::Text) {
      for (const char* type : {"date", "time", "timestamp", "timestamptz", "uuid", "decimal"}) take(type);
    }
    Token token = peek();
    if (token.kind == Kind::Symbol || token.kind == Kind::End) expected("a value");
    ++at_;
    if ((token.is("-") || token.is("+")) && peek().kind == Kind::Bare) {
      token.text += peek().text;
      token.span.end = tokens_[at_++].span.end;
    }
    return literalOf(comparison, token);
  }

  std::optional<Literal> literalOf(const Comparison& comparison, const Token& token) {
    if (token.is("null")) {
      condition_.warnings = {"A comparison with NULL is never true; IS NULL finds nulls."};
      return std::nullopt;
    }
    const Predicate& predicate = comparison.predicate;
    if (token.kind == Kind::Name || (predicate.order == Order::Lexical && !looksLikeValue(token))) {
      token.refuse(format("a value goes in single quotes, as in {}; two columns cannot be compared", token.shown()));
    }
    return readLiteral(*predicate.column, predicate.order, token);
  }

  const Schema& schema_;
  std::string_view typed_;
  std::vector<Token> tokens_;
  size_t at_ = 0;
  Condition condition_;
};

}  // namespace

std::optional<Condition> parseCondition(const Schema& schema, std::string_view typed) {
  return Parser(schema, typed).parse();
}

}  // namespace underlay
