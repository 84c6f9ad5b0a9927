#include "format/chunk_places.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "support/fixture_files.hpp"
#include "support/random.hpp"

namespace underlay::testing {
namespace {

TEST_CASE("skimming a chunk's places gives what reading it does, or after damage perhaps nothing") {
  const std::string name = GENERATE("samples/tiny", "samples/sorted", "cases/legacy-maps");
  const ByteString file = readFixture(name + ".parquet");
  const CachedFile cached(file);
  const Span described = cached.file->chunk({0, 0}).described;
  const ByteString sound(file.data() + described.start, file.data() + described.end);
  Random random(sound.size());
  ChunkPlaces places;
  for (int turn = 0; turn < 20'000; ++turn) {
    ByteString bytes = sound;
    if (turn % 2 == 1) bytes[random.below(bytes.size())] ^= static_cast<uint8_t>(1 << random.below(8));
    if (turn % 2 == 0 && turn > 0) bytes = random.damaged(bytes);
    bytes.resize(bytes.size() + 12);
    bytes.shrink_to_fit();
    const bool skimmed = skimPlaces(bytes, places);
    if (turn == 0) REQUIRE(skimmed);
    if (!skimmed) continue;
    Chunk chunk;
    Cursor cursor(bytes);
    readColumnChunk(cursor, chunk);
    if (chunk.encrypted() || chunk.filePath || places != placesOf(chunk)) FAIL("they differ in turn " << turn);
  }
}

}  // namespace
}  // namespace underlay::testing
