#include "harness.hpp"
#include "values/wkb.hpp"

using namespace underlay;

FUZZ_TARGET(wkb) {
  const auto observed = testing::withBothObservers(
      input.size(), [&](auto& observer) { return wkbToWkt(Cursor(input, testing::kBase), observer); });
  testing::demand(observed.fault || observed.end() == testing::kBase + input.size(), "every byte has a part");
}
