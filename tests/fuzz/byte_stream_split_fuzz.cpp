#include "harness.hpp"

FUZZ_TARGET(byte_stream_split) { underlay::testing::fuzzValues(underlay::Encoding::ByteStreamSplit, input); }
