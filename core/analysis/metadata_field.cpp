#include "analysis/metadata_field.hpp"

#include "format/spec/footer.hpp"

namespace underlay {

bool seekField(Cursor& cursor, int32_t key) {
  for (auto field = thrift::readField(cursor, 0); field.wire != thrift::Wire::Stop;
       field = thrift::readField(cursor, field.id)) {
    if (field.key() == key) return true;
    thrift::skip(cursor, field.wire);
  }
  return false;
}

std::optional<Cursor> metadataField(const File& file, const Chunk& chunk, int32_t key) {
  if (chunk.fault) return std::nullopt;
  const bool decrypted = chunk.decryptedMetadata.owner != nullptr;
  Cursor cursor(decrypted ? chunk.decryptedMetadata.bytes : file.footer().held.at(chunk.described));
  if (!decrypted && !seekField(cursor, spec::kColumnChunk["meta_data"])) return std::nullopt;
  return seekField(cursor, key) ? std::optional(cursor) : std::nullopt;
}

}  // namespace underlay
