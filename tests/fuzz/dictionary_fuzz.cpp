#include "harness.hpp"

using namespace underlay;

/// One more byte, ahead of the rest, counts the entries; they are read from the input too.
int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size < 5) return 0;
  const Bytes input{data + 1, size - 1};
  Cursor entries(input.subspan(4));
  Batch dictionary;
  NullObserver quiet;
  try {
    decodeValues({Encoding::Plain, static_cast<PhysicalType>(input[0] % 8), input[1], data[0]}, entries, dictionary,
                 quiet);
  } catch (const Fault&) {
    return testing::fuzzValues(Encoding::RleDictionary, input);
  }
  testing::ByteString page(input.begin(), input.begin() + 4);
  page.insert(page.end(), entries.rest().begin(), entries.rest().end());
  return testing::fuzzValues(Encoding::RleDictionary, page, &dictionary);
}
