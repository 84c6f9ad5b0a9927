#include "harness.hpp"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  underlay::testing::fuzzLevels(underlay::Encoding::Rle, {data, size});
  return underlay::testing::fuzzValues(underlay::Encoding::Rle, {data, size});
}
