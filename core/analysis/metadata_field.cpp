#include "analysis/metadata_field.hpp"

#include "format/spec/footer.hpp"

namespace underlay {

bool seekField(Cursor& cursor, int32_t key, int32_t previousId) {
  for (auto field = thrift::readField(cursor, previousId); field.wire != thrift::Wire::Stop;
       field = thrift::readField(cursor, field.id)) {
    if (field.key() == key) return true;
    thrift::skip(cursor, field.wire);
  }
  return false;
}

std::optional<Cursor> metadataField(const File& file, const Chunk& chunk, int32_t key) {
  constexpr int32_t kStatisticsId = 12;
  if (chunk.fault) return std::nullopt;
  const bool decrypted = chunk.decryptedMetadata.owner != nullptr;
  Cursor cursor(decrypted ? chunk.decryptedMetadata.bytes : file.footer().cached.at(chunk.described));
  // Going on from the statistics saves passing over most of the struct again. Decrypted metadata may have none of its
  // own, and the plaintext's then lie elsewhere.
  if (!decrypted && !chunk.statistics.empty()) {
    cursor.take(static_cast<size_t>(chunk.statistics.data() - cursor.rest().data()) + chunk.statistics.size());
    return seekField(cursor, key, kStatisticsId) ? std::optional(cursor) : std::nullopt;
  }
  if (!decrypted && !seekField(cursor, spec::kColumnChunk["meta_data"])) return std::nullopt;
  return seekField(cursor, key) ? std::optional(cursor) : std::nullopt;
}

}  // namespace underlay
