#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "codec/compressors.hpp"
#include "support/decoding.hpp"

namespace underlay::testing {
namespace {

enum class Framing : uint8_t { Snappy, Raw, Bare, Frame, Hadoop };

Codec codecOf(Framing framing) {
  if (framing == Framing::Snappy) return Codec::Snappy;
  return framing == Framing::Raw ? Codec::Lz4Raw : Codec::Lz4;
}

ByteString compress(Framing framing, Bytes bytes, Random& random) {
  if (framing == Framing::Snappy) return snappyOf(bytes);
  if (framing == Framing::Frame) return lz4FrameOf(bytes, random);
  return framing == Framing::Hadoop ? lz4HadoopOf(bytes, random) : lz4BlockOf(bytes);
}

/// The output as the literals and copies alone tell it.
ByteString replay(const std::vector<Part>& parts, Bytes stored) {
  ByteString out;
  for (const Part& part : parts) {
    if (part.shape != Shape::Literal && part.shape != Shape::Copy) continue;
    demand(part.first == out.size(), "a part makes the output that it names");
    for (size_t i = 0; i < part.count; ++i) {
      out.push_back(part.shape == Shape::Literal ? stored[part.span.start - kBase + part.lead + i]
                                                 : out.at(out.size() - part.number));
    }
  }
  return out;
}

}  // namespace

TEST_CASE("Snappy and LZ4 expand and explain what the real libraries write") {
  const auto framing = GENERATE(Framing::Snappy, Framing::Raw, Framing::Bare, Framing::Frame, Framing::Hadoop);
  for (uint32_t seed = 0; seed < 100; ++seed) {
    CAPTURE(framing, seed);
    Random random(seed);
    const ByteString bytes = compressible(random, seed % 50 == 49 ? 150'000 : seed * seed / 3);
    const ByteString stored = compress(framing, bytes, random);
    const auto observed = expanded(codecOf(framing), stored, bytes.size());
    REQUIRE(observed.code() == "no fault");
    REQUIRE((observed.result == bytes));
    REQUIRE((replay(observed.parts, stored) == bytes));
    REQUIRE(observed.end() == kBase + stored.size());
    REQUIRE(expanded(codecOf(framing), stored, bytes.size() + 1).code() == "decompression");
    REQUIRE(expanded(codecOf(framing), stored, seed < 2 ? 9 : bytes.size() - 1).code() == "decompression");
  }
}

TEST_CASE("damaged Snappy is refused exactly when the library refuses it") {
  for (uint32_t seed = 0; seed < 600; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const ByteString bytes = compressible(random, 2000);
    const ByteString stored = random.damaged(snappyOf(bytes));
    const std::string chars(asText(stored));
    std::string theirs;
    const bool valid = snappy::IsValidCompressedBuffer(chars.data(), chars.size()) &&
                       snappy::Uncompress(chars.data(), chars.size(), &theirs);
    const auto ours = expanded(Codec::Snappy, stored, valid ? theirs.size() : bytes.size());
    REQUIRE(ours.code() == (valid ? "no fault" : "decompression"));
    REQUIRE((asText(ours.result) == theirs));
  }
}

TEST_CASE("damaged LZ4 is refused, or expands as its parts say") {
  const auto framing = GENERATE(Framing::Raw, Framing::Frame, Framing::Hadoop);
  int refused = 0;
  for (uint32_t seed = 0; seed < 300; ++seed) {
    Random random(seed);
    const ByteString stored = random.damaged(compress(framing, compressible(random, 1000), random));
    const auto ours = expanded(codecOf(framing), stored, 1000);
    refused += ours.fault ? 1 : 0;
    REQUIRE((ours.fault ? ours.code() == "decompression" : replay(ours.parts, stored) == ours.result));
  }
  CHECK(refused > 75);
}

TEST_CASE("the best ratios that the libraries reach are not taken for false claims") {
  const ByteString zeros(1 << 20);
  CHECK((expanded(Codec::Snappy, snappyOf(zeros), zeros.size()).result == zeros));
  CHECK((expanded(Codec::Lz4Raw, lz4BlockOf(zeros), zeros.size()).result == zeros));
}

TEST_CASE("Snappy's forms that its library does not write") {
  // A literal with a four-byte length, and a copy with a four-byte distance.
  CHECK(asText(expanded(Codec::Snappy, fromHex("07 fc01000000 6162 13 02000000"), 7).result) == "abababa");
}

TEST_CASE("a copy from before the start is pinned to its bytes") {
  const auto snappy = expanded(Codec::Snappy, fromHex("06 04 6162 0103"), 6);
  REQUIRE(snappy.fault);
  CHECK(snappy.fault->span == Span{kBase + 4, kBase + 6});
  CHECK(snappy.parts.size() == 2);
  const auto lz4 = expanded(Codec::Lz4Raw, fromHex("20 6162 0000 00"), 6);
  REQUIRE(lz4.fault);
  CHECK(lz4.fault->span == Span{kBase + 3, kBase + 5});
}

TEST_CASE("an LZ4 frame's checksum is checked") {
  LZ4F_preferences_t preferences{};
  preferences.frameInfo.contentChecksumFlag = LZ4F_contentChecksumEnabled;
  ByteString stored(LZ4F_compressFrameBound(5, &preferences));
  stored.resize(LZ4F_compressFrame(stored.data(), stored.size(), "hello", 5, &preferences));
  CHECK(asText(expanded(Codec::Lz4, stored, 5).result) == "hello");
  *std::ranges::find(stored, 'h') = 'j';
  CHECK(expanded(Codec::Lz4, stored, 5).code() == "decompression");
}

}  // namespace underlay::testing
