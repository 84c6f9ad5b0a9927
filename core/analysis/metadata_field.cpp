#include "analysis/metadata_field.hpp"

#include "format/spec/footer.hpp"

namespace underlay {

std::optional<Cursor> metadataField(const File& file, const Chunk& chunk, int32_t key) {
  constexpr int32_t kStatisticsId = 12;
  if (chunk.fault) return std::nullopt;
  const bool decrypted = chunk.decryptedMetadata.owner != nullptr;
  Cursor cursor(decrypted ? chunk.decryptedMetadata.bytes : file.footer().cached.at(chunk.described));
  // Going on from the statistics saves passing over most of the struct again. Decrypted metadata may have none of its
  // own, and the plaintext's then lie elsewhere.
  if (!decrypted && !chunk.statistics.empty()) {
    cursor.take(static_cast<size_t>(chunk.statistics.data() - cursor.rest().data()) + chunk.statistics.size());
    return thrift::seekField(cursor, key, kStatisticsId) ? std::optional(cursor) : std::nullopt;
  }
  if (!decrypted && !thrift::seekField(cursor, spec::kColumnChunk["meta_data"])) return std::nullopt;
  return thrift::seekField(cursor, key) ? std::optional(cursor) : std::nullopt;
}

}  // namespace underlay
