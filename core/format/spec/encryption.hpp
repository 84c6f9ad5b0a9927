#pragma once

#include "format/spec/common.hpp"

/// Modular encryption.
namespace underlay::spec {

inline constexpr FieldSpec kAesFields[] = {
    {1, "aad_prefix", kBinary, kOptional,
     "Names this file in every authentication tag, so that it cannot be swapped for another."},
    {2, "aad_file_unique", kBinary, kOptional, "Random bytes that tie each encrypted module to this file."},
    {3, "supply_aad_prefix", kBool, kOptional,
     "Whether the prefix was left out of the file, so that a reader must know it."},
};
inline constexpr StructSpec kAesGcmV1{"AesGcmV1", "Every module is encrypted and authenticated with AES-GCM.",
                                      kAesFields};

inline constexpr StructSpec kAesGcmCtrV1{
    "AesGcmCtrV1", "Metadata uses AES-GCM; page bodies use AES-CTR, which detects no tampering.", kAesFields};

inline constexpr FieldSpec kEncryptionAlgorithmFields[] = {
    {1, "AES_GCM_V1", structOf(kAesGcmV1), kOptional, ""},
    {2, "AES_GCM_CTR_V1", structOf(kAesGcmCtrV1), kOptional, ""},
};
inline constexpr StructSpec kEncryptionAlgorithm{"EncryptionAlgorithm", "The cipher of this file.",
                                                 kEncryptionAlgorithmFields, true};

inline constexpr FieldSpec kFileCryptoMetaDataFields[] = {
    {1, "encryption_algorithm", structOf(kEncryptionAlgorithm), kRequired, ""},
    {2, "key_metadata", kBinary, kOptional, "Tells a key service which key is the footer's."},
};
inline constexpr StructSpec kFileCryptoMetaData{
    "FileCryptoMetaData", "What a reader needs before it can decrypt the footer.", kFileCryptoMetaDataFields};

inline constexpr StructSpec kEncryptionWithFooterKey{"EncryptionWithFooterKey", "The column shares the footer's key."};

inline constexpr FieldSpec kEncryptionWithColumnKeyFields[] = {
    {1, "path_in_schema", listOf(kString), kRequired, "The names from the top of the schema down to this column."},
    {2, "key_metadata", kBinary, kOptional, "Tells a key service which key is this column's."},
};
inline constexpr StructSpec kEncryptionWithColumnKey{"EncryptionWithColumnKey", "The column has a key of its own.",
                                                     kEncryptionWithColumnKeyFields};

inline constexpr FieldSpec kColumnCryptoMetaDataFields[] = {
    {1, "ENCRYPTION_WITH_FOOTER_KEY", structOf(kEncryptionWithFooterKey), kOptional, ""},
    {2, "ENCRYPTION_WITH_COLUMN_KEY", structOf(kEncryptionWithColumnKey), kOptional, ""},
};
inline constexpr StructSpec kColumnCryptoMetaData{"ColumnCryptoMetaData",
                                                  "Which key encrypts this chunk's pages, indexes and Bloom filter.",
                                                  kColumnCryptoMetaDataFields, true};

}  // namespace underlay::spec
