#pragma once

#include <map>
#include <vector>

#include "codec/aes.hpp"
#include "format/paths.hpp"
#include "job/work.hpp"

namespace underlay {

/// What follows a plaintext footer in an encrypted file: a nonce and a GCM tag.
inline constexpr size_t kFooterSignatureBytes = kNonceBytes + kTagBytes;

/// What the user knows. Keys never appear in a message.
struct Keys {
  std::map<std::string, std::vector<uint8_t>> byId;
  std::optional<std::string> aadPrefix;
};

struct EncryptionAlgorithm {
  /// Of the Thrift union: 1 is AES_GCM_V1, 2 is AES_GCM_CTR_V1.
  int32_t id = 0;
  std::optional<Bytes> aadPrefix;
  Bytes aadFileUnique;
  bool supplyAadPrefix = false;

  bool pagesUseCtr() const { return id == 2; }
  std::string name() const;
};

EncryptionAlgorithm readEncryptionAlgorithm(Cursor& cursor);

/// Numbered as in a module's additional authenticated data.
enum class Module : uint8_t {
  Footer,
  ColumnMetaData,
  DataPage,
  DictionaryPage,
  DataPageHeader,
  DictionaryPageHeader,
  ColumnIndex,
  OffsetIndex,
  BloomHeader,
  BloomBitset,
};

/// Where the pieces of an encrypted module lie. `tag` is empty under CTR.
struct ModuleLayout {
  Span length;
  Span nonce;
  Span ciphertext;
  Span tag;

  Span whole() const { return {length.start, tag.end}; }
};

inline constexpr uint64_t kModuleLengthBytes = 4;

/// How many bytes longer a module is than what it holds.
uint64_t moduleOverhead(bool hasTag = true);

/// Reads the length at the cursor. Throws "bad-module" unless the module is whole and ends by `limit`.
ModuleLayout readModuleLayout(Cursor cursor, uint64_t limit, bool hasTag = true);

/// What a key is called in Keys: its metadata as text, as hex if it is not text, or `fallback` if there is none.
std::string keyIdOf(Bytes metadata, std::string fallback);

/// Decrypts the modules of a footer or of one chunk.
class Cipher {
 public:
  /// Throws "missing-key" or "missing-aad-prefix".
  Cipher(const EncryptionAlgorithm& algorithm, const Keys& keys, const std::string& keyId, ChunkId chunk = {});

  /// `stored` begins with the module's length. Throws "wrong-key" for the footer and column metadata, which are the
  /// first use of a key, and "bad-tag" for the rest.
  CachedBytes decrypt(const CachedBytes& stored, Module module, uint32_t pageOrdinal = 0) const;
  /// Throws "wrong-key" unless `signature`, a nonce and a tag, fits the footer.
  void verifyFooter(Bytes footer, const CachedBytes& signature) const;

 private:
  std::vector<uint8_t> aadOf(Module module, uint32_t pageOrdinal) const;

  std::string keyId_;
  std::vector<uint8_t> key_;
  std::vector<uint8_t> fileAad_;
  ChunkId chunk_;
  bool pagesUseCtr_;
};

}  // namespace underlay
