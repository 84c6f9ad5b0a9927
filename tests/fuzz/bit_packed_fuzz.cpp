#include "harness.hpp"

FUZZ_TARGET(bit_packed) { underlay::testing::fuzzLevels(underlay::Encoding::BitPacked, input); }
