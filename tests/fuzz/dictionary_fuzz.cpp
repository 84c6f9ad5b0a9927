#include "harness.hpp"

using namespace underlay;

/// One more byte, ahead of the rest, counts the entries; they are read from the input too.
FUZZ_TARGET(dictionary) {
  if (input.size() < 5) return;
  const uint8_t entryCount = input[0];
  input = input.subspan(1);
  Cursor entries(input.subspan(4));
  Batch dictionary;
  NullObserver quiet;
  try {
    decodeValues({Encoding::Plain, static_cast<PhysicalType>(input[0] % 8), input[1], entryCount}, entries, dictionary,
                 quiet);
  } catch (const Fault&) {
    testing::fuzzValues(Encoding::RleDictionary, input);
  }
  testing::ByteString page(input.begin(), input.begin() + 4);
  page.insert(page.end(), entries.rest().begin(), entries.rest().end());
  testing::fuzzValues(Encoding::RleDictionary, page, &dictionary);
}
