#pragma once

#include "values/bounds.hpp"
#include "values/chunk_reader.hpp"

namespace underlay {

/// Every page of some columns, from the headers. A body is read only where there is a checksum to verify.
class PageListing {
 public:
  /// `checksumMatches` is not set for a page that has no checksum, or is too large to verify.
  using OnPage = std::function<void(const Chunk&, const Page&, std::optional<bool> checksumMatches)>;

  /// Without `column` it lists all columns, or the pages that it can find in a file with no usable footer.
  PageListing(Work& work, const File& file, const std::optional<std::string>& column);

  const std::vector<uint32_t>& columns() const [[clang::lifetimebound]] { return columns_; }
  /// Throws Missing or Pause, and carries on where it stopped. Damage goes to the job's faults.
  void run(Work& work, const OnPage& onPage);

 private:
  void openChunk();
  void list(Work& work, const Page& page, const OnPage& onPage);

  const File& file_;
  std::vector<uint32_t> columns_;
  uint64_t nextChunk_ = 0;
  uint64_t chunkCount_ = 0;
  std::unique_ptr<ChunkReader> reader_;
};

/// What one page holds. Its bounds point into it.
struct PageSummary {
  Page page;
  std::optional<bool> checksumMatches = {};
  std::optional<uint64_t> rows = {};
  Bounds bounds = {};
  std::optional<Fault> fault = {};
  std::shared_ptr<const LoadedPage> loaded = {};
};

/// Describes one chunk's pages in any order. A local file's pages are decoded. A remote file's are described by their
/// headers and the ColumnIndex, unless their bytes are cached.
class PageSummaries {
 public:
  /// Throws Missing.
  explicit PageSummaries(Work& work, std::shared_ptr<ChunkReader> reader);

  ChunkReader& reader() const [[clang::lifetimebound]] { return *reader_; }
  /// Nothing past the last page. Throws Missing or Pause. A summary must not outlive this object.
  std::optional<PageSummary> at(Work& work, uint32_t position);

 private:
  Bounds statedBounds(const Page& page) const;

  std::shared_ptr<ChunkReader> reader_;
  std::optional<ColumnIndex> index_;
};

}  // namespace underlay
