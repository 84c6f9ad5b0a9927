#include "codec/aes.hpp"

#include <mbedtls/aes.h>
#include <mbedtls/gcm.h>

#include <array>
#include <memory>

#include "bytes/fault.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

unsigned keyBits(Bytes key) {
  if (key.size() != 16 && key.size() != 24 && key.size() != 32) {
    throwMisuse("bad-key", format("an AES key has 16, 24 or 32 bytes, not {}", key.size()));
  }
  return static_cast<unsigned>(key.size() * 8);
}

void expectSize(std::string_view what, Bytes bytes, size_t size) {
  if (bytes.size() != size)
    throwDamaged("bad-module",
                 compared("bytes", size, bytes.size(), "the {} has {actual} bytes, not {expected}", what));
}

void expectSuccess(int status) {
  if (status != 0) throwUnsupported("cipher-failure", format("Mbed TLS failed with status {}", status));
}

/// A keyed context, wiped when it goes.
auto gcmFor(Bytes key, Bytes nonce, Bytes tag) {
  expectSize("nonce", nonce, kNonceBytes);
  expectSize("tag", tag, kTagBytes);
  const auto wipe = [](mbedtls_gcm_context* context) {
    mbedtls_gcm_free(context);
    delete context;
  };
  std::unique_ptr<mbedtls_gcm_context, decltype(wipe)> context(new mbedtls_gcm_context);
  mbedtls_gcm_init(context.get());
  expectSuccess(mbedtls_gcm_setkey(context.get(), MBEDTLS_CIPHER_ID_AES, key.data(), keyBits(key)));
  return context;
}

}  // namespace

std::optional<std::vector<uint8_t>> gcmDecrypt(Bytes key, Bytes nonce, Bytes aad, Bytes ciphertext, Bytes tag) {
  std::vector<uint8_t> plaintext(ciphertext.size());
  const int status =
      mbedtls_gcm_auth_decrypt(gcmFor(key, nonce, tag).get(), ciphertext.size(), nonce.data(), nonce.size(), aad.data(),
                               aad.size(), tag.data(), tag.size(), ciphertext.data(), plaintext.data());
  if (status == MBEDTLS_ERR_GCM_AUTH_FAILED) return std::nullopt;
  expectSuccess(status);
  return plaintext;
}

bool gcmSigns(Bytes key, Bytes nonce, Bytes aad, Bytes plaintext, Bytes tag) {
  std::vector<uint8_t> ciphertext(plaintext.size());
  std::array<uint8_t, kTagBytes> expected{};
  expectSuccess(mbedtls_gcm_crypt_and_tag(gcmFor(key, nonce, tag).get(), MBEDTLS_GCM_ENCRYPT, plaintext.size(),
                                          nonce.data(), nonce.size(), aad.data(), aad.size(), plaintext.data(),
                                          ciphertext.data(), expected.size(), expected.data()));
  return std::ranges::equal(expected, tag);
}

std::vector<uint8_t> ctrDecrypt(Bytes key, Bytes nonce, Bytes ciphertext) {
  expectSize("nonce", nonce, kNonceBytes);
  mbedtls_aes_context context;
  mbedtls_aes_init(&context);
  const std::unique_ptr<mbedtls_aes_context, decltype(&mbedtls_aes_free)> wipe(&context, mbedtls_aes_free);
  expectSuccess(mbedtls_aes_setkey_enc(&context, key.data(), keyBits(key)));
  std::array<uint8_t, 16> counter{};
  std::ranges::copy(nonce, counter.begin());
  counter.back() = 1;
  std::array<uint8_t, 16> keyStream{};
  size_t used = 0;
  std::vector<uint8_t> plaintext(ciphertext.size());
  expectSuccess(mbedtls_aes_crypt_ctr(&context, ciphertext.size(), &used, counter.data(), keyStream.data(),
                                      ciphertext.data(), plaintext.data()));
  return plaintext;
}

}  // namespace underlay
