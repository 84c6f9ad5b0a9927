#pragma once

#include <list>

#include "encoding/page_decoder.hpp"
#include "format/page_directory.hpp"

namespace underlay {

/// A data page and its values, or why they cannot be decoded.
struct LoadedPage {
  Page page;
  DecodedPage decoded;
  std::optional<Fault> fault;
};

/// Random access to one chunk's pages and values.
class ChunkReader {
 public:
  ChunkReader(const File& file, Chunk chunk, ReadAhead readAhead = {});
  ChunkReader(const ChunkReader&) = delete;
  ChunkReader& operator=(const ChunkReader&) = delete;

  const File& file() const { return file_; }
  const Chunk& chunk() const [[clang::lifetimebound]] { return chunk_; }
  PageDirectory& directory() [[clang::lifetimebound]] { return directory_; }
  PageDecoder& decoder() [[clang::lifetimebound]] { return decoder_; }
  /// For the methods of `directory()` that take one.
  const RowCounter& rowCounter() const [[clang::lifetimebound]] { return countRows_; }
  /// The page in which a row of the row group begins; see PageDirectory::atRow.
  std::optional<Page> pageOfRow(uint64_t row);
  /// Decodes a data page. The latest two are kept. Throws Missing, never a Fault.
  std::shared_ptr<const LoadedPage> load(const Page& page);
  /// A page by its position, with its first row known unless damage before it hides that.
  std::optional<Page> pageWithRows(uint32_t position);
  uint64_t memory() const;

 private:
  const File& file_;
  Chunk chunk_;
  PageDirectory directory_;
  PageDecoder decoder_;
  RowCounter countRows_;
  std::array<std::shared_ptr<LoadedPage>, 2> latest_;
};

/// The readers of the chunks used last, within a budget of memory.
class ChunkReaders {
 public:
  explicit ChunkReaders(const File& file) : file_(file) {}

  const File& file() const { return file_; }
  std::shared_ptr<ChunkReader> get(ChunkId id);
  /// The page of one column in which a row of the file begins; or the whole chunk, where finding the page would take
  /// requests to a remote file.
  Span bytesOfRow(uint64_t row, uint32_t column);

 private:
  using Readers = std::list<std::shared_ptr<ChunkReader>>;
  void evict();

  const File& file_;
  Readers newestFirst_;
  std::map<ChunkId, Readers::iterator> byId_;
  uint32_t getsSinceEviction_ = 0;
};

}  // namespace underlay
