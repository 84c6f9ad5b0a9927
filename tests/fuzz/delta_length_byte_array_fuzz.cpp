#include "harness.hpp"

FUZZ_TARGET(delta_length_byte_array) { underlay::testing::fuzzValues(underlay::Encoding::DeltaLengthByteArray, input); }
