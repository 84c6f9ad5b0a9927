#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "codec/checksum.hpp"
#include "support/decoding.hpp"
#include "support/faults.hpp"
#include "support/random.hpp"

namespace underlay::testing {
namespace {

// "columns, " twelve times, as pyarrow.compress and Python's gzip and zlib write it.
constexpr size_t kSize = 108;
const std::string kZstd = "28b52ffd206c85000048636f6c756d6e732c20010080693902";
const std::string kBrotli = "1b6b0000244158e68a10cc8ab1c4fd00";
const std::string kGzip = "1f8b08000000000002ff4bcecf29cdcd2bd65148a63d0300559084826c000000";
const std::string kZlib = "789c4bcecf29cdcd2bd65148a63d03008542279d";

std::string columns(int times) { return times == 0 ? "" : "columns, " + columns(times - 1); }

}  // namespace

TEST_CASE("the library codecs give exactly the declared size, or a fault") {
  const auto [codec, digits] = GENERATE(std::pair(Codec::Zstd, kZstd), std::pair(Codec::Brotli, kBrotli),
                                        std::pair(Codec::Gzip, kGzip), std::pair(Codec::Gzip, kZlib));
  const ByteString stored = fromHex(digits);
  for (const size_t size : {size_t{0}, kSize - 1, kSize + 1}) {
    CHECK(expanded(codec, stored, size).code() == "decompression");
  }
  for (size_t cut = 0; cut < stored.size(); ++cut) {
    CHECK(expanded(codec, Bytes(stored).first(cut), kSize).code() == "decompression");
  }
  // Last, to show that a fault leaves no state behind.
  CHECK(asText(expanded(codec, stored, kSize).result) == columns(12));
}

TEST_CASE("several gzip members or Zstandard frames make one page") {
  CHECK(asText(expanded(Codec::Gzip, fromHex(kGzip + kGzip), 2 * kSize).result) == columns(24));
  CHECK(asText(expanded(Codec::Zstd, fromHex(kZstd + kZstd), 2 * kSize).result) == columns(24));
}

TEST_CASE("an empty page may be an empty stream, or no stream") {
  CHECK(expanded(Codec::Zstd, fromHex("28b52ffd2000010000"), 0).code() == "no fault");
  CHECK(expanded(Codec::Gzip, fromHex("1f8b08000000000002ff03000000000000000000"), 0).code() == "no fault");
  CHECK(expanded(Codec::Brotli, fromHex("06"), 0).code() == "no fault");
  CHECK(expanded(Codec::Snappy, {}, 0).code() == "no fault");
}

TEST_CASE("a size that cannot be is refused before anything is allocated") {
  const auto codec = GENERATE(Codec::Snappy, Codec::Gzip, Codec::Brotli, Codec::Lz4, Codec::Zstd, Codec::Lz4Raw);
  const ByteString stored(20);
  Buffer buffer;
  NullObserver quiet;
  CHECK(faultOf([&] { decompress(codec, Cursor(stored), limits::kPageBytes, buffer, quiet); }).code == "decompression");
  CHECK(faultOf([&] { decompress(codec, Cursor(stored), limits::kPageBytes + 1, buffer, quiet); }).code ==
        "over-limit");
  CHECK(buffer.capacity() == 0);
}

TEST_CASE("LZO is named and refused, as is a codec without a name") {
  const auto lzo = expanded(Codec::Lzo, fromHex("00"), 1);
  REQUIRE(lzo.code() == "unsupported-codec");
  CHECK(lzo.fault->message.contains("LZO"));
  CHECK(expanded(static_cast<Codec>(-3), fromHex("00"), 1).code() == "unsupported-codec");
}

TEST_CASE("an uncompressed page is not copied") {
  const ByteString stored(5);
  Buffer buffer;
  NullObserver quiet;
  CHECK(decompress(Codec::Uncompressed, Cursor(stored), 5, buffer, quiet).data() == stored.data());
}

TEST_CASE("checksums give their published values") {
  CHECK(crc32Of(asBytes("123456789")) == 0xcbf43926);
  CHECK(crc32Of(asBytes(columns(12))) == 0x82849055);  // Python's zlib.crc32
  CHECK(crc32Of({}) == 0);
  CHECK(xxHash64({}) == 0xef46db3751d8e999);
  CHECK(xxHash64(asBytes("abc")) == 0x44bc2cf5ad770999);
}

}  // namespace underlay::testing
