#include "whole_file.hpp"

using namespace underlay;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const auto all = testing::specimens(
      {"cases/false-null-page", "cases/inflated-null-count", "cases/negative-zero-bloom", "cases/nested-page-index"});
  if (size == 0) return 0;
  const testing::Specimen& specimen = all[data[0] % all.size()];
  testing::readEveryWay(testing::overlaid(specimen, specimen.indexes, {data + 1, size - 1}));
  return 0;
}
