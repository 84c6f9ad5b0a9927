#include "harness.hpp"

FUZZ_TARGET(plain) { underlay::testing::fuzzValues(underlay::Encoding::Plain, input); }
