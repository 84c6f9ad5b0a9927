#include "harness.hpp"

FUZZ_TARGET(alp) { underlay::testing::fuzzValues(underlay::Encoding::Alp, input); }
