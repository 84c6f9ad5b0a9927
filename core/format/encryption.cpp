#include "format/encryption.hpp"

#include "bytes/utf8.hpp"
#include "codec/aes.hpp"
#include "format/spec/encryption.hpp"
#include "text/format.hpp"

namespace underlay {

std::string EncryptionAlgorithm::name() const {
  const thrift::FieldSpec* member = spec::kEncryptionAlgorithm.find({id, thrift::Wire::Struct});
  return member != nullptr ? std::string(member->name) : format("unknown ({})", id);
}

EncryptionAlgorithm readEncryptionAlgorithm(Cursor& cursor) {
  EncryptionAlgorithm out;
  thrift::readStruct(cursor, [&](thrift::Field member) {
    if (member.wire != thrift::Wire::Struct) return false;
    out.id = member.id;
    thrift::readStruct(cursor, [&](thrift::Field field) {
      switch (field.key()) {
        case spec::kAesGcmV1["aad_prefix"]: out.aadPrefix = thrift::readBinary(cursor); break;
        case spec::kAesGcmV1["aad_file_unique"]: out.aadFileUnique = thrift::readBinary(cursor); break;
        case spec::kAesGcmV1["supply_aad_prefix"]: out.supplyAadPrefix = field.truth(); break;
        default: return false;
      }
      return true;
    });
    return true;
  });
  return out;
}

uint64_t moduleOverhead(bool hasTag) { return kModuleLengthBytes + kNonceBytes + (hasTag ? kTagBytes : 0); }

ModuleLayout readModuleLayout(Cursor cursor, uint64_t limit, bool hasTag) {
  const uint64_t start = cursor.position();
  const uint64_t length = cursor.fixed<uint32_t>();
  const uint64_t nonce = cursor.position();
  const uint64_t tagBytes = hasTag ? kTagBytes : 0;
  if (length < kNonceBytes + tagBytes || nonce + length > limit) {
    throwDamaged("bad-module",
                 compared("bytes", length, limit - std::min(limit, nonce),
                          "the encrypted module at offset {} claims {expected:byte}, where {} to {actual:,} would fit",
                          start, kNonceBytes + tagBytes),
                 Span{start, nonce});
  }
  const uint64_t tag = nonce + length - tagBytes;
  return {{start, nonce}, {nonce, nonce + kNonceBytes}, {nonce + kNonceBytes, tag}, {tag, tag + tagBytes}};
}

std::string keyIdOf(Bytes metadata, std::string fallback) {
  if (metadata.empty()) return fallback;
  const bool isText = validUtf8Prefix(metadata) == metadata.size() && *std::ranges::min_element(metadata) >= ' ';
  return isText ? std::string(asText(metadata)) : hex(metadata);
}

Cipher::Cipher(const EncryptionAlgorithm& algorithm, const Keys& keys, const std::string& keyId, ChunkId chunk)
    : keyId_(shortened(keyId, 80)), chunk_(chunk), pagesUseCtr_(algorithm.pagesUseCtr()) {
  if (algorithm.id != 1 && algorithm.id != 2) {
    throwUnsupported("unsupported-cipher", "the file is encrypted with the algorithm " + algorithm.name());
  }
  const auto key = keys.byId.find(keyId);
  if (key == keys.byId.end())
    throwUnsupported("missing-key", format("it is encrypted, and needs the key '{}'", keyId_));
  key_ = key->second;
  Bytes prefix = algorithm.aadPrefix.value_or(Bytes{});
  if (algorithm.supplyAadPrefix && !algorithm.aadPrefix) {
    if (!keys.aadPrefix)
      throwUnsupported("missing-aad-prefix", "it needs an AAD prefix, which the writer left out of the file");
    prefix = asBytes(*keys.aadPrefix);
  } else if (algorithm.aadPrefix && keys.aadPrefix && asText(prefix) != *keys.aadPrefix) {
    throwUnsupported("wrong-aad-prefix", format("the file's AAD prefix is '{}', not the one given", utf8(prefix)));
  }
  fileAad_.assign(prefix.begin(), prefix.end());
  fileAad_.insert(fileAad_.end(), algorithm.aadFileUnique.begin(), algorithm.aadFileUnique.end());
}

std::vector<uint8_t> Cipher::aadOf(Module module, uint32_t pageOrdinal) const {
  std::vector<uint8_t> aad = fileAad_;
  const auto appendOrdinal = [&](uint32_t ordinal) {
    aad.insert(aad.end(), {static_cast<uint8_t>(ordinal), static_cast<uint8_t>(ordinal >> 8)});
  };
  aad.push_back(static_cast<uint8_t>(module));
  if (module == Module::Footer) return aad;
  appendOrdinal(chunk_.rowGroup);
  appendOrdinal(chunk_.column);
  if (module == Module::DataPage || module == Module::DataPageHeader) appendOrdinal(pageOrdinal);
  return aad;
}

CachedBytes Cipher::decrypt(const CachedBytes& stored, Module module, uint32_t pageOrdinal) const {
  const bool ctr = pagesUseCtr_ && (module == Module::DataPage || module == Module::DictionaryPage);
  const ModuleLayout layout = readModuleLayout(stored.cursor(), stored.span().end, !ctr);
  const Bytes nonce = stored.at(layout.nonce);
  const Bytes ciphertext = stored.at(layout.ciphertext);
  if (ctr) return CachedBytes::owning(ctrDecrypt(key_, nonce, ciphertext));
  if (auto plaintext = gcmDecrypt(key_, nonce, aadOf(module, pageOrdinal), ciphertext, stored.at(layout.tag))) {
    return CachedBytes::owning(*std::move(plaintext));
  }
  if (module == Module::Footer || module == Module::ColumnMetaData) {
    throwUnsupported(
        "wrong-key",
        format("the key '{}' does not decrypt it: the key or the AAD prefix is wrong, or the bytes were changed",
               keyId_),
        layout.whole());
  }
  throwDamaged(
      "bad-tag",
      format("the encrypted module at offset {} fails its authentication tag: it was changed or moved", stored.start),
      layout.whole());
}

void Cipher::verifyFooter(Bytes footer, const CachedBytes& signature) const {
  if (signature.bytes.size() != kFooterSignatureBytes ||
      !gcmSigns(key_, signature.bytes.first(kNonceBytes), aadOf(Module::Footer, 0), footer,
                signature.bytes.last(kTagBytes))) {
    throwUnsupported(
        "wrong-key",
        format("the footer's signature does not fit the key '{}': the key or the AAD prefix is wrong, or the "
               "footer was changed",
               keyId_),
        signature.span());
  }
}

}  // namespace underlay
