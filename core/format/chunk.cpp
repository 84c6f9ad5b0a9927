// Compiled for speed: it runs for every chunk.
#include "format/chunk.hpp"

#include "bytes/utf8.hpp"
#include "format/chunk_extent.hpp"
#include "format/chunk_places.hpp"
#include "format/spec/footer.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

using thrift::Field;
using thrift::readAs;
using thrift::Wire;

void readEncodingStats(Cursor& cursor, Chunk& chunk) {
  PageType type = PageType::Index;
  Encoding encoding = Encoding::Plain;
  uint32_t count = 0;
  thrift::readStruct(cursor, [&](Field field) {
    switch (field.key()) {
      case spec::kPageEncodingStats["page_type"]: type = readAs<PageType>(cursor); break;
      case spec::kPageEncodingStats["encoding"]: encoding = readAs<Encoding>(cursor); break;
      case spec::kPageEncodingStats["count"]: count = readAs<uint32_t>(cursor); break;
      default: return false;
    }
    return true;
  });
  if (count == 0 || (type != PageType::Data && type != PageType::DataV2)) return;
  chunk.dataEncodings |= bitOf(encoding);
  chunk.dataPageCount += count;
}

void readCryptoMetadata(Cursor& cursor, Chunk& chunk) {
  chunk.key = ChunkKey::Footer;
  thrift::readStruct(cursor, [&](Field member) {
    if (member.key() != spec::kColumnCryptoMetaData["ENCRYPTION_WITH_COLUMN_KEY"]) return false;
    chunk.key = ChunkKey::Own;
    thrift::readStruct(cursor, [&](Field field) {
      if (field.key() != spec::kEncryptionWithColumnKey["key_metadata"]) return false;
      chunk.keyMetadata = thrift::readBinary(cursor);
      return true;
    });
    return true;
  });
}

}  // namespace

void readColumnMetaData(Cursor& cursor, Chunk& chunk) {
  using spec::kColumnMetaData;
  chunk.dataPageCount = 0;
  thrift::readStruct(cursor, [&](Field field) {
    switch (field.key()) {
      case kColumnMetaData["type"]: chunk.type = readAs<PhysicalType>(cursor); break;
      case kColumnMetaData["encodings"]:
        for (uint32_t left = thrift::openList(cursor, Wire::I32); left > 0; --left)
          chunk.encodings |= bitOf(readAs<Encoding>(cursor));
        break;
      case kColumnMetaData["codec"]: chunk.codec = readAs<Codec>(cursor); break;
      case kColumnMetaData["num_values"]: chunk.numValues = cursor.zigzag(); break;
      case kColumnMetaData["total_uncompressed_size"]: chunk.uncompressedSize = cursor.zigzag(); break;
      case kColumnMetaData["total_compressed_size"]: chunk.storedSize = cursor.zigzag(); break;
      case kColumnMetaData["data_page_offset"]: chunk.dataPageOffset = cursor.zigzag(); break;
      case kColumnMetaData["dictionary_page_offset"]: chunk.dictionaryPageOffset = cursor.zigzag(); break;
      case kColumnMetaData["statistics"]: chunk.statistics = takeStruct(cursor); break;
      case kColumnMetaData["encoding_stats"]:
        for (uint32_t left = thrift::openList(cursor, Wire::Struct); left > 0; --left) readEncodingStats(cursor, chunk);
        break;
      case kColumnMetaData["bloom_filter_offset"]:
        if (const auto place = statedSpan(cursor.zigzag(), 1)) chunk.bloomOffset = place->start;
        break;
      case kColumnMetaData["bloom_filter_length"]:
        if (const auto length = readAs<int32_t>(cursor); length > 0) chunk.bloomLength = length;
        break;
      case kColumnMetaData["geospatial_statistics"]: chunk.geospatialStatistics = takeStruct(cursor); break;
      default: return false;
    }
    return true;
  });
  chunk.hasMetadata = true;
  chunk.span = statedPages(chunk.dataPageOffset, chunk.dictionaryPageOffset.value_or(0), chunk.storedSize);
}

void readColumnChunk(Cursor& cursor, Chunk& chunk) {
  using spec::kColumnChunk;
  const uint64_t start = cursor.position();
  int64_t offsetIndexAt = 0;
  int64_t offsetIndexLength = 0;
  int64_t columnIndexAt = 0;
  int64_t columnIndexLength = 0;
  thrift::readStruct(cursor, [&](Field field) {
    switch (field.key()) {
      case kColumnChunk["file_path"]:
        if (const std::string_view path = thrift::readString(cursor); !path.empty()) chunk.filePath = path;
        break;
      case kColumnChunk["file_offset"]: chunk.fileOffset = cursor.zigzag(); break;
      case kColumnChunk["meta_data"]: readColumnMetaData(cursor, chunk); break;
      case kColumnChunk["offset_index_offset"]: offsetIndexAt = cursor.zigzag(); break;
      case kColumnChunk["offset_index_length"]: offsetIndexLength = cursor.zigzag(); break;
      case kColumnChunk["column_index_offset"]: columnIndexAt = cursor.zigzag(); break;
      case kColumnChunk["column_index_length"]: columnIndexLength = cursor.zigzag(); break;
      case kColumnChunk["crypto_metadata"]: readCryptoMetadata(cursor, chunk); break;
      case kColumnChunk["encrypted_column_metadata"]:
        chunk.encryptedMetadata.bytes = thrift::readBinary(cursor);
        chunk.encryptedMetadata.start = cursor.position() - chunk.encryptedMetadata.bytes.size();
        break;
      default: return false;
    }
    return true;
  });
  chunk.described = cursor.since(start);
  chunk.offsetIndex = statedSpan(offsetIndexAt, offsetIndexLength);
  chunk.columnIndex = statedSpan(columnIndexAt, columnIndexLength);
}

std::string Chunk::name() const {
  if (unlisted) return "the pages";
  return format("row group {}, column {}", id.rowGroup,
                column != nullptr ? shortened(column->dottedName(), 100) : std::to_string(id.column));
}

std::string Chunk::path() const { return unlisted ? std::string(kUnlistedPagesPath) : paths::chunk(id); }

std::string Chunk::metadataPath() const {
  return paths::chunkInFooter(id) + (decryptedMetadata.owner ? "/encrypted_column_metadata/meta_data" : "/meta_data");
}

}  // namespace underlay
