#include "codec/aes.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "support/faults.hpp"
#include "support/random.hpp"

// Test cases 1, 4, 10 and 16 of the GCM specification that NIST publishes.
namespace underlay::testing {
namespace {

const ByteString kNonce = fromHex("cafebabefacedbaddecaf888");
const ByteString kAad = fromHex("feedfacedeadbeeffeedfacedeadbeefabaddad2");
const ByteString kKeys = fromHex("feffe9928665731c6d6a8f9467308308 feffe9928665731c6d6a8f9467308308");
const ByteString kPlaintext = fromHex(
    "d9313225f88406e5a55909c5aff5269a86a7a9531534f7da2e4c303d8a318a72"
    "1c3c0c95956809532fcf0e2449a6b525b16aedf5aa0de657ba637b39");

struct Vector {
  size_t keyBytes;
  const char* ciphertext;
  const char* tag;
};

ByteString flipped(Bytes bytes) {
  ByteString copy(bytes.begin(), bytes.end());
  copy.back() ^= 1;
  return copy;
}

}  // namespace

TEST_CASE("GCM decrypts with each size of key, and gives nothing when any input is changed") {
  const auto vector = GENERATE(Vector{16,
                                      "42831ec2217774244b7221b784d0d49ce3aa212f2c02a4e035c17e2329aca12e"
                                      "21d514b25466931c7d8f6a5aac84aa051ba30b396a0aac973d58e091",
                                      "5bc94fbc3221a5db94fae95ae7121a47"},
                               Vector{24,
                                      "3980ca0b3c00e841eb06fac4872a2757859e1ceaa6efd984628593b40ca1e19c"
                                      "7d773d00c144c525ac619d18c84a3f4718e2448b2fe324d9ccda2710",
                                      "2519498e80f1478f37ba55bd6d27618c"},
                               Vector{32,
                                      "522dc1f099567d07f47f37a32a84427d643a8cdcbfe5c0c97598a2bd2555d1aa"
                                      "8cb08e48590dbb3da7b08b1056828838c5f61e6393ba7a0abcc9f662",
                                      "76fc6ece0f4e1768cddf8853bb2d551b"});
  const Bytes key = Bytes(kKeys).first(vector.keyBytes);
  const ByteString ciphertext = fromHex(vector.ciphertext);
  const ByteString tag = fromHex(vector.tag);
  CHECK(gcmDecrypt(key, kNonce, kAad, ciphertext, tag) == kPlaintext);
  CHECK(!gcmDecrypt(flipped(key), kNonce, kAad, ciphertext, tag));
  CHECK(!gcmDecrypt(key, flipped(kNonce), kAad, ciphertext, tag));
  CHECK(!gcmDecrypt(key, kNonce, flipped(kAad), ciphertext, tag));
  CHECK(!gcmDecrypt(key, kNonce, kAad, flipped(ciphertext), tag));
  CHECK(!gcmDecrypt(key, kNonce, kAad, ciphertext, flipped(tag)));
  CHECK(gcmSigns(key, kNonce, kAad, kPlaintext, tag));
  CHECK(!gcmSigns(key, kNonce, kAad, flipped(kPlaintext), tag));
}

TEST_CASE("GCM authenticates an empty module") {
  CHECK(gcmDecrypt(ByteString(16), ByteString(12), {}, {}, fromHex("58e2fccefa7e3061367f1d57a4e7455a")) ==
        ByteString{});
}

TEST_CASE("CTR agrees with OpenSSL") {
  // openssl enc -aes-128-ctr, with the nonce and 00000001 as its -iv.
  const ByteString ciphertext =
      fromHex("73677b2449211dc13f9ca640e6cf946befd35e93aad313b5ce44461707059d70007fa8085144365f3bef2271c0f658");
  CHECK(asText(ctrDecrypt(Bytes(kKeys).first(16), kNonce, ciphertext)) ==
        "A counter that starts at one, over three blocks");
}

TEST_CASE("a key or a tag of the wrong size is refused") {
  CHECK(faultOf([] { ctrDecrypt(ByteString(15), kNonce, kPlaintext); }).code == "bad-key");
  CHECK(faultOf([] { gcmDecrypt(kKeys, kNonce, kAad, kPlaintext, ByteString(4)); }).code == "bad-module");
}

}  // namespace underlay::testing
