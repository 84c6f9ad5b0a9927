#include <snappy.h>

#include "harness.hpp"

using namespace underlay;

/// Whatever Google's library expands, ours must expand to the same bytes.
FUZZ_TARGET(snappy) {
  const std::string stored(asText(input));
  size_t declared = 0;
  const bool hasLength = snappy::GetUncompressedLength(stored.data(), input.size(), &declared);
  const auto ours = testing::expanded(Codec::Snappy, input, declared);
  if (!hasLength || declared > 1 << 20) return;
  std::string theirs;
  if (snappy::Uncompress(stored.data(), input.size(), &theirs)) {
    // The library wraps a literal's length of 2^32 round to 0.
    if (stored.contains("\xfc\xff\xff\xff\xff")) return;
    testing::demand(!ours.fault && asText(ours.result) == theirs, "we agree with the library");
  } else {
    testing::demand(ours.fault.has_value(), "we refuse what the library refuses");
  }
}
