#include "whole_file.hpp"

using namespace underlay;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const auto all =
      testing::specimens({"samples/tiny", "cases/legacy-row-across-pages", "cases/legacy-maps", "cases/nested-lists-v2",
                          "cases/encoding-fallback-v1", "cases/legacy-understated-chunk", "cases/legacy-index-page",
                          "cases/variant-primitives", "cases/false-null-page"});
  if (size == 0) return 0;
  const testing::Specimen& specimen = all[data[0] % all.size()];
  testing::readEveryWay(testing::overlaid(specimen, specimen.pages, {data + 1, size - 1}));
  return 0;
}
