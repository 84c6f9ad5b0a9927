#include "harness.hpp"
#include "values/wkb.hpp"

using namespace underlay;

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const auto observed = testing::withBothObservers(
      size, [&](auto& observer) { return wkbToWkt(Cursor({data, size}, testing::kBase), observer); });
  testing::demand(observed.fault || observed.end() == testing::kBase + size, "every byte has a part");
  return 0;
}
