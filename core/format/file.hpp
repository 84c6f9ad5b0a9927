#pragma once

#include "format/chunk.hpp"
#include "format/footer.hpp"
#include "format/trailer.hpp"
#include "format/writer.hpp"

namespace underlay {

/// How far past its stated end a chunk's last page may run: see WriterBug::UnderstatedChunk.
inline constexpr uint64_t kChunkOverrun = 100;

/// The effort of File::chunk, for a job that loops over chunks to spend.
inline constexpr uint64_t kEffortOfChunk = 256;

/// A file's trailer, footer and schema. Any bytes make one: `fault()` says what is wrong, and the rest says what was
/// read. It never changes, and copies share their metadata.
class File {
 public:
  /// Throws only Missing.
  File(Work& work, const Source& source, Keys keys, uint64_t tail);
  /// For `recover`: the footer that begins in `footer`, wherever that lies and whatever follows it.
  File(Work& work, const Source& source, Span footer);

  const Source& source() const [[clang::lifetimebound]] { return source_; }
  const Trailer& trailer() const [[clang::lifetimebound]] { return parsed_->trailer; }
  const Footer& footer() const [[clang::lifetimebound]] { return parsed_->footer; }
  const Schema& schema() const [[clang::lifetimebound]] { return parsed_->schema; }
  const Writer& writer() const [[clang::lifetimebound]] { return parsed_->writer; }
  const std::vector<RowGroup>& rowGroups() const [[clang::lifetimebound]] { return parsed_->footer.rowGroups; }
  const std::optional<Fault>& fault() const [[clang::lifetimebound]] { return parsed_->fault; }
  /// Whether there is a schema; row groups after a fault in the footer may still be lost.
  bool readable() const { return !parsed_->schema.empty(); }
  /// Throws the file's fault unless it is readable.
  void requireReadable() const;

  uint64_t numRows() const;
  /// The row group that holds a row below numRows().
  uint32_t rowGroupOf(uint64_t row) const;
  /// Between the opening magic and the footer.
  Span dataSpan() const;
  /// Any column of the schema may be asked for, and any chunk that the row group lists. Never throws a Fault.
  Chunk chunk(ChunkId id) const;
  /// For `recover`: the same file, but its chunks lie `shift` bytes after their stated offsets, and have no indexes or
  /// filters.
  File shiftedBy(int64_t shift) const;
  /// The bytes that a reader must fetch to have all of a chunk's pages.
  Span bytesOf(const Chunk& chunk) const;
  /// Whether pages are to be found by walking, because damage has left no footer to say where the chunks are.
  bool hasUnlistedPages() const;
  /// Everything after the opening magic.
  Chunk unlistedPages() const;

  const Keys& keys() const [[clang::lifetimebound]] { return parsed_->keys; }
  const std::optional<EncryptionAlgorithm>& encryption() const [[clang::lifetimebound]] { return parsed_->encryption; }
  std::string footerKeyId() const { return keyIdOf(parsed_->footerKeyMetadata, "footer"); }
  std::string keyIdOfChunk(const Chunk& chunk) const;
  /// With an encrypted footer: where FileCryptoMetaData ends and the footer's module starts; 0 if it is damaged.
  uint64_t footerModuleStart() const { return parsed_->footerModuleStart; }
  /// The bytes that the trailer's length covers, as stored.
  const CachedBytes& storedFooter() const [[clang::lifetimebound]] { return parsed_->stored; }

 private:
  void loadFooter(Work& work);
  void readFooter();
  void decryptFooter();
  void unlock(Chunk& chunk) const;
  void validate(Chunk& chunk) const;

  /// Only the constructors write to it.
  struct Parsed {
    Keys keys;
    Trailer trailer;
    CachedBytes stored;
    Footer footer;
    Schema schema;
    Writer writer;
    std::optional<EncryptionAlgorithm> encryption;
    Bytes footerKeyMetadata;
    uint64_t footerModuleStart;
    std::optional<Fault> fault;
  };

  Source source_;
  std::shared_ptr<Parsed> parsed_ = std::make_shared<Parsed>();
  std::optional<int64_t> shift_;
};

}  // namespace underlay
