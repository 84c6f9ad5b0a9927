#pragma once

#include "codec/decompress.hpp"
#include "format/encryption.hpp"
#include "format/schema.hpp"
#include "format/statistics.hpp"

namespace underlay {

enum class ChunkKey : uint8_t { None, Footer, Own };

/// A ColumnChunk with its ColumnMetaData. It is cheap to decode again, and points into the footer.
struct Chunk {
  ChunkId id;
  /// Null for a chunk that the schema has no column for, and for pages found without a footer.
  const SchemaNode* column = nullptr;
  uint64_t firstRow = 0;
  uint64_t numRows = 0;
  /// The ColumnChunk struct, in the footer's space.
  Span described;
  /// Why its pages cannot be read: no key, another file, or bad metadata. What is known is still filled in.
  std::shared_ptr<const Fault> fault;

  std::optional<std::string_view> filePath;
  int64_t fileOffset = 0;
  std::optional<Span> offsetIndex;
  std::optional<Span> columnIndex;

  bool hasMetadata = false;
  PhysicalType type = PhysicalType::Boolean;
  Codec codec = Codec::Uncompressed;
  /// Bit n stands for encoding n. The list may be incomplete.
  uint32_t encodings = 0;
  /// The same for data pages alone, from encoding_stats; 0 when the writer gave none.
  uint32_t dataEncodings = 0;
  /// Also from encoding_stats.
  uint64_t dataPageCount = 0;
  int64_t numValues = 0;
  int64_t uncompressedSize = 0;
  int64_t storedSize = 0;
  int64_t dataPageOffset = 0;
  std::optional<int64_t> dictionaryPageOffset;
  /// For readStatistics.
  Bytes statistics;
  std::optional<uint64_t> bloomOffset;
  std::optional<uint32_t> bloomLength;
  /// For format/geospatial.hpp.
  Bytes geospatialStatistics;
  /// Where the footer says that its pages lie, unchecked; empty when it has none in this file.
  Span span;

  ChunkKey key = ChunkKey::None;
  Bytes keyMetadata;
  /// The module's bytes, at their place in the footer's space.
  CachedBytes encryptedMetadata;
  /// Set when it is encrypted and its key was given.
  std::shared_ptr<const Cipher> cipher;
  CachedBytes decryptedMetadata;

  bool encrypted() const { return key != ChunkKey::None; }
  /// "row group 2, column price", for messages.
  std::string name() const;
  /// Its node's path: that of the unlisted pages when it stands for them.
  std::string path() const;
  /// The path of the ColumnMetaData that was read.
  std::string metadataPath() const;
  /// Stands for the pages of a file that has no usable footer.
  bool unlisted = false;
  /// Whether `recover` is trying unlisted pages as a column's. Their names would mean nothing in a message.
  bool isTrial() const { return unlisted && column != nullptr; }
};

inline constexpr std::string_view kUnlistedPagesPath = "pages";

void readColumnChunk(Cursor& cursor, Chunk& chunk);
void readColumnMetaData(Cursor& cursor, Chunk& chunk);

}  // namespace underlay
