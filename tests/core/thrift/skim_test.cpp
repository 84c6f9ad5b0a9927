#include "thrift/skim.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "support/fixture_files.hpp"
#include "support/random.hpp"
#include "thrift/compact.hpp"

namespace underlay::testing {
namespace {

/// A struct inside a list is never skimmed.
size_t carefulLength(Bytes bytes) {
  ByteString list{0x1c};
  list.insert(list.end(), bytes.begin(), bytes.end());
  Cursor cursor(list);
  thrift::skip(cursor, thrift::Wire::List);
  return cursor.position() - 1;
}

TEST_CASE("a skim ends where the trailer says, and after damage where the careful reading does or nowhere") {
  const std::string name = GENERATE("samples/tiny", "samples/sorted", "cases/legacy-maps");
  const ByteString file = readFixture(name + ".parquet");
  const auto length = load<uint32_t>(&file[file.size() - 8]);
  const ByteString footer(file.end() - 8 - length, file.end() - 8);
  Random random(length);
  for (int turn = 0; turn < 3000; ++turn) {
    ByteString bytes = turn == 0 ? footer : random.damaged(footer);
    bytes.resize(bytes.size() + (turn == 0 ? 12 : random.below(16)));
    bytes.shrink_to_fit();
    const size_t skimmed = thrift::skimStruct(bytes);
    if (turn == 0) REQUIRE(skimmed == length);
    if (skimmed > 0) REQUIRE(skimmed == carefulLength(bytes));
  }
}

}  // namespace
}  // namespace underlay::testing
