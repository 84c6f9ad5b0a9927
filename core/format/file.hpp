#pragma once

#include "format/chunk.hpp"
#include "format/footer.hpp"
#include "format/trailer.hpp"
#include "format/writer.hpp"

namespace underlay {

/// How far past its stated end a chunk's last page may run: see WriterBug::UnderstatedChunk.
inline constexpr uint64_t kChunkOverrun = 100;

/// A file's trailer, footer and schema. Any bytes make one: `fault()` says what is wrong, and the rest says what was
/// read.
class File {
 public:
  /// Throws only Missing.
  File(ByteCache& source, Keys keys, uint64_t tail);
  /// For `recover`: the footer that begins in `footer`, wherever that lies and whatever follows it.
  File(ByteCache& source, Span footer);
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  ByteCache& source() const { return source_; }
  const Trailer& trailer() const [[clang::lifetimebound]] { return trailer_; }
  const Footer& footer() const [[clang::lifetimebound]] { return footer_; }
  const Schema& schema() const [[clang::lifetimebound]] { return schema_; }
  const Writer& writer() const [[clang::lifetimebound]] { return writer_; }
  const std::vector<RowGroup>& rowGroups() const [[clang::lifetimebound]] { return footer_.rowGroups; }
  const std::optional<Fault>& fault() const [[clang::lifetimebound]] { return fault_; }
  /// Whether there is a schema; row groups after a fault in the footer may still be lost.
  bool readable() const { return !schema_.empty(); }
  /// Throws the file's fault unless it is readable.
  void requireReadable() const;

  uint64_t numRows() const;
  /// The row group that holds a row below numRows().
  uint32_t rowGroupOf(uint64_t row) const;
  /// Between the opening magic and the footer.
  Span dataSpan() const;
  /// Any column of the schema may be asked for, and any chunk that the row group lists. Never throws a Fault.
  Chunk chunk(ChunkId id) const;
  /// For `recover`: from now on, chunks lie `shift` bytes after their stated offsets, and have no indexes or filters.
  void shiftChunks(std::optional<int64_t> shift) { shift_ = shift; }
  /// The bytes that a reader must fetch to have all of a chunk's pages.
  Span bytesOf(const Chunk& chunk) const;
  /// Whether pages are to be found by walking, because damage has left no footer to say where the chunks are.
  bool hasUnlistedPages() const;
  /// Everything after the opening magic.
  Chunk unlistedPages() const;

  const Keys& keys() const [[clang::lifetimebound]] { return keys_; }
  const std::optional<EncryptionAlgorithm>& encryption() const [[clang::lifetimebound]] { return encryption_; }
  std::string footerKeyId() const { return keyIdOf(footerKeyMetadata_, "footer"); }
  std::string keyIdOfChunk(const Chunk& chunk) const;
  /// With an encrypted footer: where FileCryptoMetaData ends and the footer's module starts; 0 if it is damaged.
  uint64_t footerModuleStart() const { return footerModuleStart_; }
  /// The bytes that the trailer's length covers, as stored.
  const CachedBytes& storedFooter() const [[clang::lifetimebound]] { return stored_; }

 private:
  void loadFooter();
  void readFooter();
  void decryptFooter();
  void unlock(Chunk& chunk) const;
  void validate(Chunk& chunk) const;

  ByteCache& source_;
  Keys keys_;
  Trailer trailer_;
  CachedBytes stored_;
  Footer footer_;
  Schema schema_;
  Writer writer_;
  std::optional<EncryptionAlgorithm> encryption_;
  Bytes footerKeyMetadata_;
  uint64_t footerModuleStart_ = 0;
  std::optional<Fault> fault_;
  std::optional<int64_t> shift_;
};

}  // namespace underlay
