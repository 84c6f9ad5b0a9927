#include "filter/comparisons.hpp"

#include "text/format.hpp"

namespace underlay {
namespace {

/// A predicate that is being built. With `negated` it stands under NOT, and accepts the rows for which the comparison
/// is false, but not those for which it is unknown. An absent literal is NULL.
struct Comparison {
  Comparison(const SchemaNode& column, bool negated);

  /// `sign` is one of = != < <= > >=.
  void compareWith(std::string_view sign, const std::optional<Literal>& literal);
  void between(const std::optional<Literal>& low, const std::optional<Literal>& high);
  void among(const std::vector<std::optional<Literal>>& literals);
  void like(const Token& pattern, char escape);
  void isNull();
  /// IS TRUE and IS FALSE, which are never unknown.
  void isTruth(const std::optional<Literal>& truth);

  Predicate predicate;
  bool negated;

 private:
  void addRange(Endpoint from, Endpoint to);
  void finish(bool isNeverTrue);
};

Comparison::Comparison(const SchemaNode& column, bool negated) : negated(negated) {
  predicate.column = &column;
  predicate.order = comparisonOrder(column);
}

void Comparison::addRange(Endpoint from, Endpoint to) {
  if (!precedes(predicate.order, from, to)) return;
  if (!predicate.endpoints.empty() && precedes(predicate.order, from, predicate.endpoints.back())) return;
  predicate.endpoints.push_back(std::move(from));
  predicate.endpoints.push_back(std::move(to));
}

void Comparison::finish(bool isNeverTrue) {
  if (isNeverTrue) {
    predicate.endpoints.clear();
    predicate.acceptsLowest = false;
  } else if (negated) {
    predicate.acceptsLowest = !predicate.acceptsLowest;
    predicate.acceptsNan = isFloating(predicate.order);
  }
}

void Comparison::compareWith(std::string_view sign, const std::optional<Literal>& literal) {
  if (sign == "=" || sign == "!=") {
    negated ^= sign == "!=";
    return among({literal});
  }
  if (literal && !literal->isNan) {
    predicate.acceptsLowest = sign[0] == '<';
    predicate.endpoints = {sign == "<" || sign == ">=" ? literal->lowEndpoint() : literal->highEndpoint()};
  }
  finish(!literal);
}

void Comparison::between(const std::optional<Literal>& low, const std::optional<Literal>& high) {
  if (!low || !high) {
    // With one end unknown, the other can still make it false.
    return negated ? compareWith(low ? ">=" : "<=", low ? low : high) : finish(true);
  }
  if (!low->isNan && !high->isNan) addRange(low->lowEndpoint(), high->highEndpoint());
  finish(false);
}

void Comparison::among(const std::vector<std::optional<Literal>>& literals) {
  std::vector<const Literal*> exact;
  for (const std::optional<Literal>& literal : literals) {
    if (literal && !literal->isNan && literal->side == 0) exact.push_back(&*literal);
  }
  std::ranges::sort(
      exact, [&](const Literal* a, const Literal* b) { return compare(predicate.order, a->value, b->value) < 0; });
  for (const Literal* literal : exact) addRange(literal->lowEndpoint(), literal->highEndpoint());
  finish(negated && std::ranges::any_of(literals, [](const auto& literal) { return !literal; }));
}

void Comparison::like(const Token& pattern, char escape) {
  if (predicate.order != Order::Lexical || predicate.column->meaning() == Logical::Uuid) {
    refuseLiteral(*predicate.column, pattern, "compared with = or BETWEEN: LIKE is for text");
  }
  std::vector<uint8_t> prefix;
  std::string_view rest = pattern.text;
  for (; rest.find_first_not_of('%') != std::string_view::npos; rest.remove_prefix(1)) {
    if (rest[0] == escape && rest.size() > 1 && (rest[1] == '%' || rest[1] == '_' || rest[1] == escape)) {
      rest.remove_prefix(1);
    } else if (rest[0] == '%' || rest[0] == '_') {
      pattern.refuse(format("LIKE takes only a prefix, such as 'abc%'; for the character {0} itself, write {1}{0}",
                            rest.substr(0, 1), std::string(1, escape)));
    }
    prefix.push_back(static_cast<uint8_t>(rest[0]));
  }
  if (rest.empty()) return among({Literal{prefix}});
  predicate.isPrefix = true;
  predicate.endpoints = {{prefix, false}};
  while (!prefix.empty() && prefix.back() == 0xff) prefix.pop_back();
  if (!prefix.empty()) {
    ++prefix.back();
    predicate.endpoints.push_back({prefix, false});
  }
  finish(false);
}

void Comparison::isNull() {
  predicate.acceptsNull = !negated;
  finish(false);
}

void Comparison::isTruth(const std::optional<Literal>& truth) {
  predicate.acceptsNull = negated;
  among({truth});
}

/// Refuses what the parser had to let pass because it could not know the column's name or type.
void checkForm(const ParsedPredicate& parsed, bool isBoolean, const Token* stray) {
  using enum ParsedPredicate::Form;
  if (stray != nullptr && (isBoolean || parsed.isValueFirst)) {
    stray->refuseInPlaceOf(parsed.isInBrackets ? "AND, OR or a closing bracket" : "AND, OR or the end");
  }
  if (isBoolean) return;
  if (stray != nullptr || parsed.form == Bare) {
    (stray != nullptr ? *stray : parsed.token).refuseInPlaceOf("=, !=, <, <=, >, >=, IN, BETWEEN, LIKE or IS");
  }
  if (parsed.form == IsTruth) parsed.values[0].token.refuseInPlaceOf("NULL or NOT NULL");
}

}  // namespace

Order comparisonOrder(const SchemaNode& column) {
  if (orderOf(column) != Order::None) return orderOf(column);
  SchemaNode bare;
  bare.type = column.type;
  return orderOf(bare) != Order::None ? orderOf(bare) : Order::Lexical;
}

Predicate predicateFor(const ParsedPredicate& parsed, const SchemaNode& column, const Token* stray,
                       std::vector<std::string>& warnings) {
  using enum ParsedPredicate::Form;
  Comparison comparison(column, parsed.negated);
  Predicate& predicate = comparison.predicate;
  checkForm(parsed, predicate.order == Order::Boolean, stray);
  std::vector<std::optional<Literal>> literals;
  for (const TypedValue& value : parsed.values) literals.push_back(literalFor(predicate, value, warnings));
  switch (parsed.form) {
    case Unfinished: break;
    case Bare: comparison.compareWith("=", Literal{{1}}); break;
    case Compare: comparison.compareWith(parsed.token.text, literals[0]); break;
    case Between: comparison.between(literals[0], literals[1]); break;
    case In: comparison.among(literals); break;
    case Like: comparison.like(parsed.token, parsed.escape.value_or('\\')); break;
    case IsNull: comparison.isNull(); break;
    case IsTruth: comparison.isTruth(literals[0]); break;
  }
  const std::string_view pattern = parsed.form == Like && !parsed.escape ? parsed.token.text : std::string_view();
  if (pattern.contains("\\_") || pattern.contains("\\%") || pattern.contains("\\\\")) {
    warnOnce(
        warnings,
        "The backslash in this pattern escapes the next character, as in Spark. DuckDB needs ESCAPE '\\' for that.");
  }
  predicate.isList = parsed.form == In;
  predicate.text = parsed.text;
  predicate.nanOrderMatters = isFloating(predicate.order) && predicate.acceptsNan != predicate.acceptsHighest();
  return std::move(predicate);
}

}  // namespace underlay
