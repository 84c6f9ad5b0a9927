#include "read/condition.hpp"

namespace underlay {

size_t Predicate::cutsBelow(Bytes value) const {
  const auto isBelow = [&](const Cut& cut) {
    const std::partial_ordering side = compare(order, cut.value, value);
    return cut.after ? side < 0 : side <= 0;
  };
  return static_cast<size_t>(std::ranges::partition_point(cuts, isBelow) - cuts.begin());
}

bool Predicate::accepts(Bytes value) const { return isNan(order, value) ? acceptsNan : acceptsAbove(cutsBelow(value)); }

std::vector<Bytes> Predicate::soughtValues() const {
  if (acceptsLowest || acceptsNull || acceptsNan || cuts.size() % 2 != 0) return {};
  std::vector<Bytes> values;
  for (size_t i = 0; i < cuts.size(); i += 2) {
    if (compare(order, cuts[i].value, cuts[i + 1].value) != 0) return {};
    values.emplace_back(cuts[i].value);
  }
  return values;
}

}  // namespace underlay
