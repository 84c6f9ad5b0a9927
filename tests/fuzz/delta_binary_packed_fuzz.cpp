#include "harness.hpp"

FUZZ_TARGET(delta_binary_packed) { underlay::testing::fuzzValues(underlay::Encoding::DeltaBinaryPacked, input); }
