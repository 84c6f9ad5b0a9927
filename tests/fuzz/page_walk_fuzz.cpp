#include "whole_file.hpp"

using namespace underlay;

FUZZ_TARGET(page_walk) {
  static const auto all =
      testing::specimens({"samples/tiny", "cases/legacy-row-across-pages", "cases/legacy-maps", "cases/nested-lists-v2",
                          "cases/encoding-fallback-v1", "cases/legacy-understated-chunk", "cases/legacy-index-page",
                          "cases/variant-primitives", "cases/false-null-page"});
  if (input.empty()) return;
  const testing::Specimen& specimen = all[input[0] % all.size()];
  testing::readEveryWay(testing::overlaid(specimen, specimen.pages, input.subspan(1)));
}
