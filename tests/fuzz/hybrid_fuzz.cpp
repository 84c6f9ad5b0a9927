#include "harness.hpp"

FUZZ_TARGET(hybrid) {
  underlay::testing::fuzzLevels(underlay::Encoding::Rle, input);
  underlay::testing::fuzzValues(underlay::Encoding::Rle, input);
}
