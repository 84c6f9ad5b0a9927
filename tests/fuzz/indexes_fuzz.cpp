#include "whole_file.hpp"

using namespace underlay;

FUZZ_TARGET(indexes) {
  static const auto all = testing::specimens(
      {"cases/false-null-page", "cases/inflated-null-count", "cases/negative-zero-bloom", "cases/nested-page-index"});
  if (input.empty()) return;
  const testing::Specimen& specimen = all[input[0] % all.size()];
  testing::readEveryWay(testing::overlaid(specimen, specimen.indexes, input.subspan(1)));
}
