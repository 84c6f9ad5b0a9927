#include "format/page_header.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "support/random.hpp"

namespace underlay::testing {
namespace {

auto fieldsOf(const PageHeader& header) {
  return std::tuple(header.type, header.uncompressedSize, header.storedSize, header.crc, header.numValues,
                    header.encoding, asText(header.statistics), header.definitionEncoding, header.repetitionEncoding,
                    header.numNulls, header.numRows, header.definitionBytes, header.repetitionBytes,
                    header.isCompressed);
}

TEST_CASE("the quick reading of a data page's header is the careful one's, or none") {
  // Both versions, with and without a checksum, statistics and is_compressed.
  const std::string digits = GENERATE("15 00 15 4c 15 4c 2c 15 10 15 00 15 06 15 06 00 00",
                                      "15 00 15 80 80 01 15 fe ff ff ff 0f 15 ff ff ff ff 0f 1c 15 c0 b8 02 15 10 15 "
                                      "06 15 08 1c 18 01 62 18 01 61 16 00 11 00 00 00",
                                      "15 06 15 4c 15 4c 5c 15 10 15 02 15 0e 15 0a 15 04 15 00 00 00",
                                      "15 06 15 4c 15 4c 5c 15 10 15 02 15 0e 15 0a 15 04 15 00 2c 36 02 00 00 00",
                                      "15 06 15 4c 15 4c 15 07 4c 15 10 15 02 15 0e 15 0a 15 04 15 00 11 00 00",
                                      "15 06 15 4c 15 4c 5c 15 10 15 02 15 0e 15 0a 15 04 15 00 12 1c 36 02 00 00 00");
  const ByteString sound = fromHex(digits);
  Random random(sound.size());
  for (int turn = 0; turn < 5000; ++turn) {
    ByteString bytes = turn == 0 ? sound : random.damaged(sound);
    bytes.resize(100);
    PageHeader quick;
    const size_t length = readUsualDataHeader(bytes, quick);
    if (turn == 0) REQUIRE(length == sound.size());
    if (length == 0) continue;
    Cursor cursor(bytes);
    REQUIRE((fieldsOf(readPageHeader(cursor)) == fieldsOf(quick)));
    REQUIRE(cursor.position() == length);
  }
}

}  // namespace
}  // namespace underlay::testing
