#include "harness.hpp"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  return underlay::testing::fuzzValues(underlay::Encoding::DeltaByteArray, {data, size});
}
