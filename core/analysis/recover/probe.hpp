#pragma once

#include "codec/decompress.hpp"
#include "format/page_header.hpp"
#include "format/schema.hpp"
#include "job/work.hpp"

namespace underlay::recover {

/// What begins at some offset, judged by those bytes alone.
struct Structure {
  enum class Kind : uint8_t {
    Unknown,
    Zeros,
    Magic,
    Page,
    /// The copy of a ColumnChunk or of its ColumnMetaData that some writers put after the chunk.
    ChunkMetadata,
    BloomFilter,
    ColumnIndex,
    OffsetIndex,
    Footer,
  };
  Kind kind = Kind::Unknown;
  /// With a page's body and a filter's bitset, which may reach past the bytes searched. Empty for a footer.
  Span span = {};
  /// The bytes end inside its Thrift struct, so only `kind` is set, and that is a guess.
  bool isCutShort = false;
  PageHeader header = {};
  /// The encoded ColumnMetaData.
  Bytes metadata = {};
  /// Keeps `header` and `metadata` alive.
  CachedBytes bytes = {};
};

/// Looks at a file without the help of a footer. Its methods throw Missing or Pause, never a Fault.
class Probe {
 public:
  explicit Probe(const Source& source) : source_(source) {}

  /// What begins at the start of `within`.
  Structure identify(Work& work, Span within);
  /// Reads ahead, since recovery goes through the whole file.
  CachedBytes read(Work& work, Span span);
  /// Where the run of zeros begins that reaches to the end of `within`.
  uint64_t startOfTrailingZeros(Work& work, Span within);
  /// Whether damage that has changed no length, and has made the page header at `offset` unreadable, spared the byte
  /// before it.
  bool damageBeginsAt(Work& work, uint64_t offset);

 private:
  uint64_t endOfZeros(Work& work, Span within);

  const Source& source_;
  /// How far each run of zeros has been followed, by the offset that it was followed from.
  std::map<uint64_t, uint64_t> zerosAfter_;
  std::map<uint64_t, uint64_t> zerosBefore_;
};

/// Whether decoding the page also tests a checksum over its whole body: its own, or that of gzip.
bool hasChecksum(const PageHeader& header, Codec codec);

/// Describes a run of zeros in a page's stored body that a writer would hardly have produced; empty if there is none.
/// If the only sign is that the page has no other such run, `lone` receives it.
std::string describeZeroFill(const CachedBytes& body, const PageHeader& header, Codec codec, Span* lone = nullptr);

/// Whether a run of zeros in an uncompressed page lies as values of zero would, and not as disk sectors do.
bool mayBeZeroValues(Span run, const CachedBytes& body, const PageHeader& header, const SchemaNode& column);

}  // namespace underlay::recover
