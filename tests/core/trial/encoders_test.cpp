#include "trial/encoders.hpp"

#include <catch2/catch_test_macros.hpp>

#include "support/decoding.hpp"
#include "support/random.hpp"
#include "trial/writer_model.hpp"

namespace underlay::testing {
namespace {

using trial::WriterName;

constexpr WriterName kWriters[] = {WriterName::Pyarrow, WriterName::DuckDb, WriterName::Polars, WriterName::Spark};

TEST_CASE("the hybrid's encoder writes the specification's example of bit packing") {
  const uint32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7};
  trial::Encoded out;
  trial::encodeHybrid(numbers, 3, {}, out);
  CHECK(out == trial::Encoded{0b11, 0b10001000, 0b11000110, 0b11111010});
}

TEST_CASE("levels decode to what was encoded, in each writer's dialect") {
  Random random(18);
  for (const WriterName writer : kWriters) {
    for (int round = 0; round < 30; ++round) {
      std::vector<uint32_t> levels;
      for (uint64_t runs = 1 + random.below(100); runs > 0; --runs)
        levels.insert(levels.end(), 1 + random.below(1 + random.below(40)), random.below(6));
      trial::Encoded out;
      trial::encodeLevels(levels, 5, trial::modelOf(writer).dialect, out);
      const LevelSection section{Encoding::Rle, 5, static_cast<uint32_t>(levels.size()), true};
      CHECK(std::ranges::equal(levelsOf(section, out).result, levels));
    }
  }
}

TEST_CASE("values decode to what was encoded, in each encoding and each writer's dialect") {
  using enum Encoding;
  struct Kind {
    PhysicalType type;
    uint32_t width;
    Encoding encoding;
  };
  constexpr Kind kKinds[] = {{PhysicalType::Int32, 4, DeltaBinaryPacked},
                             {PhysicalType::Int64, 8, DeltaBinaryPacked},
                             {PhysicalType::Double, 8, ByteStreamSplit},
                             {PhysicalType::Int64, 8, Plain},
                             {PhysicalType::ByteArray, 0, DeltaLengthByteArray},
                             {PhysicalType::ByteArray, 0, DeltaByteArray},
                             {PhysicalType::ByteArray, 0, Plain}};
  Random random(18);
  for (const WriterName writer : kWriters) {
    for (const auto [type, width, encoding] : kKinds) {
      for (const uint32_t count : {1, 2, 129, 2500}) {
        Values values(count);
        for (std::string& value : values) {
          const uint64_t number = random.bits(count == 129 ? 64 : 11);
          value.assign(reinterpret_cast<const char*>(&number), width > 0 ? width : random.below(9));
        }
        std::vector<Bytes> views;
        for (const std::string& value : values) views.push_back(asBytes(value));
        trial::Encoded out;
        trial::encodeValues(encoding, type, views, trial::modelOf(writer).dialect, out);
        CAPTURE(writer, encoding, count);
        CHECK(valuesOf({encoding, type, width, count}, out).result == values);
      }
    }
  }
}

}  // namespace
}  // namespace underlay::testing
