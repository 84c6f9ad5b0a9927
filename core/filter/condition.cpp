#include "filter/condition.hpp"

namespace underlay {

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
