#include "harness.hpp"

using namespace underlay;

/// Two bytes give the declared size.
int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size < 2) return 0;
  for (const Codec codec : {Codec::Lz4, Codec::Lz4Raw}) {
    testing::expanded(codec, {data + 2, size - 2}, load<uint16_t>(data));
  }
  return 0;
}
