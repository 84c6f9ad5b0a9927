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
  std::optional<Page> pageOfRow(Work& work, uint64_t row);
  /// Decodes a data page. The latest two are kept. Throws Missing, never a Fault.
  std::shared_ptr<const LoadedPage> load(Work& work, const Page& page);
  /// A page by its position, with its first row known unless damage before it hides that.
  std::optional<Page> pageWithRows(Work& work, uint32_t position);
  uint64_t memory() const;

 private:
  const File& file_;
  Chunk chunk_;
  PageDirectory directory_;
  PageDecoder decoder_;
  RowCounter countRows_;
  std::array<std::shared_ptr<LoadedPage>, 2> latest_;
};

/// The readers used last, of all an engine's files, within Budgets::decodedBytes.
class ReaderCache {
 public:
  std::shared_ptr<ChunkReader> get(Work& work, const File& file, ChunkId id);
  void drop(const File& file);

 private:
  using Readers = std::list<std::shared_ptr<ChunkReader>>;
  using Key = std::pair<const File*, ChunkId>;

  /// Evicts the oldest readers that are beyond the budget and not in use.
  void trim(uint64_t budget);

  Readers newestFirst_;
  std::map<Key, Readers::iterator> byKey_;
  uint32_t getsSinceTrim_ = 0;
};

/// One file's share of a ReaderCache.
class ChunkReaders {
 public:
  ChunkReaders(const File& file, ReaderCache& cache) : file_(file), cache_(cache) {}
  ~ChunkReaders() { cache_.drop(file_); }
  ChunkReaders(const ChunkReaders&) = delete;
  ChunkReaders& operator=(const ChunkReaders&) = delete;

  const File& file() const { return file_; }
  std::shared_ptr<ChunkReader> get(Work& work, ChunkId id) { return cache_.get(work, file_, id); }
  /// The page of one column in which a row of the file begins; or the whole chunk, where finding the page would take
  /// requests to a remote file.
  Span bytesOfRow(Work& work, uint64_t row, uint32_t column);

 private:
  const File& file_;
  ReaderCache& cache_;
};

}  // namespace underlay
