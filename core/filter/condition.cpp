// Compiled for speed: it runs for every value that is matched.
#include "filter/condition.hpp"

#include "text/format.hpp"

namespace underlay {
namespace {

template <class T>
bool anyIsNan(const Batch& values) {
  // Without an early exit, the loop is vectorised.
  uint32_t found = 0;
  for (size_t i = 0; i < values.count; ++i) found |= __builtin_isnan(load<T>(values.fixed + i * sizeof(T)));
  return found != 0;
}

}  // namespace

bool containsNan(Order order, const Batch& values) {
  if (order == Order::Double) return anyIsNan<double>(values);
  if (order == Order::Float) return anyIsNan<float>(values);
  for (uint32_t i = 0; i < values.count; ++i) {
    if (isNan(order, values[i])) return true;
  }
  return false;
}

void warnOnce(std::vector<std::string>& warnings, std::string warning) {
  if (std::ranges::find(warnings, warning) == warnings.end()) warnings.push_back(std::move(warning));
}

std::string Predicate::nanWarning(std::string_view presence) const {
  return format("{} {} NaN, which {} `{}` here, by IEEE 754. {}, and may count otherwise.", column->dottedName(),
                presence, acceptsNan ? "matches" : "does not match", text,
                nanOrderMatters ? "DuckDB and Spark take NaN for the largest number"
                                : "DuckDB can decide a whole row group from bounds that leave NaN out");
}

bool precedes(Order order, const Endpoint& a, const Endpoint& b) {
  const std::partial_ordering side = compare(order, a.value, b.value);
  return side < 0 || (side == 0 && !a.after && b.after);
}

size_t Predicate::endpointsBelow(Bytes value) const {
  const auto isBelow = [&](const Endpoint& endpoint) {
    const std::partial_ordering side = compare(order, endpoint.value, value);
    return endpoint.after ? side < 0 : side <= 0;
  };
  return static_cast<size_t>(std::ranges::partition_point(endpoints, isBelow) - endpoints.begin());
}

bool Predicate::accepts(Bytes value) const {
  return isNan(order, value) ? acceptsNan : acceptsAbove(endpointsBelow(value));
}

std::vector<Bytes> Predicate::soughtValues() const {
  if (acceptsLowest || acceptsNull || acceptsNan || endpoints.size() % 2 != 0) return {};
  std::vector<Bytes> values;
  for (size_t i = 0; i < endpoints.size(); i += 2) {
    if (compare(order, endpoints[i].value, endpoints[i + 1].value) != 0) return {};
    values.emplace_back(endpoints[i].value);
  }
  return values;
}

}  // namespace underlay
