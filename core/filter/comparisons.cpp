#include "filter/comparisons.hpp"

#include "text/format.hpp"

namespace underlay {
namespace {

Order comparisonOrder(const SchemaNode& column) {
  if (orderOf(column) != Order::None) return orderOf(column);
  SchemaNode bare;
  bare.type = column.type;
  return orderOf(bare) != Order::None ? orderOf(bare) : Order::Lexical;
}

bool precedes(Order order, const Endpoint& a, const Endpoint& b) {
  const std::partial_ordering side = compare(order, a.value, b.value);
  return side < 0 || (side == 0 && !a.after && b.after);
}

}  // namespace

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

void Comparison::isTruth(const Literal& truth) {
  predicate.acceptsNull = negated;
  among({truth});
}

}  // namespace underlay
