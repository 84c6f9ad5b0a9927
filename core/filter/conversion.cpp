#include "filter/conversion.hpp"

#include "filter/comparisons.hpp"
#include "values/value_text.hpp"

namespace underlay {
namespace {

template <class Floating>
Literal nearestFloating(double value) {
  const auto nearest = static_cast<Floating>(value);
  Literal literal{std::vector<uint8_t>(sizeof nearest), value > nearest ? 1 : value < nearest ? -1 : 0};
  std::memcpy(literal.value.data(), &nearest, sizeof nearest);
  return literal;
}

}  // namespace

Literal readValueText(const SchemaNode& column, std::string_view text) {
  const Order order = comparisonOrder(column);
  if (order != Order::Lexical && text.ends_with('Z')) text.remove_suffix(1);
  return readLiteral(column, order, {Token::Kind::Text, std::string(text), {}});
}

Literal convertValue(const SchemaNode& from, const SchemaNode& to, Bytes value) {
  constexpr size_t kLongestNumber = 2000;
  const Order source = comparisonOrder(from);
  const Order target = comparisonOrder(to);
  if (target == Order::Lexical ||
      (from.type == to.type && from.valueWidth() == to.valueWidth() && from.logical == to.logical))
    return {{value.begin(), value.end()}};
  // The shortest text of a float is not the text of the double that equals it.
  if (isFloating(source) && target == Order::Double) return nearestFloating<double>(floatingValue(source, value));
  if (isFloating(source) && target == Order::Float) return nearestFloating<float>(floatingValue(source, value));
  std::string text = displayValue(from, value, kLongestNumber);
  if (text.ends_with("Infinity")) text.replace(text.find('I'), std::string::npos, "1e400");
  return readValueText(to, text);
}

void convertPredicate(Predicate& predicate, const SchemaNode& to) {
  const Order order = comparisonOrder(to);
  std::vector<Endpoint> endpoints;
  for (const Endpoint& endpoint : predicate.endpoints) {
    const Literal literal = convertValue(*predicate.column, to, endpoint.value);
    Endpoint moved = endpoint.after ? literal.highEndpoint() : literal.lowEndpoint();
    // A range that holds no value of the new type disappears.
    if (!endpoints.empty() && !precedes(order, endpoints.back(), moved)) {
      endpoints.pop_back();
    } else {
      endpoints.push_back(std::move(moved));
    }
  }
  predicate.column = &to;
  predicate.order = order;
  predicate.endpoints = std::move(endpoints);
  predicate.acceptsNan &= isFloating(order);
  predicate.nanOrderMatters &= isFloating(order);
}

}  // namespace underlay
