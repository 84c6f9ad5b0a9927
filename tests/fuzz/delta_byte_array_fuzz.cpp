#include "harness.hpp"

FUZZ_TARGET(delta_byte_array) { underlay::testing::fuzzValues(underlay::Encoding::DeltaByteArray, input); }
