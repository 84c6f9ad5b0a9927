#include "harness.hpp"

using namespace underlay;

/// Two bytes give the declared size.
FUZZ_TARGET(lz4) {
  if (input.size() < 2) return;
  for (const Codec codec : {Codec::Lz4, Codec::Lz4Raw}) {
    testing::expanded(codec, input.subspan(2), load<uint16_t>(input.data()));
  }
}
