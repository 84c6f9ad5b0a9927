#include "analysis/page_listing.hpp"

#include "bytes/limits.hpp"
#include "format/column_names.hpp"
#include "text/format.hpp"
#include "values/extremes.hpp"

namespace underlay {

PageListing::PageListing(Work& work, const File& file, const std::optional<std::string>& column) : file_(file) {
  if (column || !file.trailer().beginsWithMagic || file.encryption()) file.requireReadable();
  columns_ =
      columnsOf(column ? std::vector{&findNode(file.schema(), *column, &work.warnings)} : findNodes(file.schema(), ""));
  chunkCount_ = file.readable() ? columns_.size() * file.rowGroups().size() : 1;
}

void PageListing::run(Work& work, const OnPage& onPage) {
  for (; nextChunk_ < chunkCount_; ++nextChunk_, reader_.reset()) {
    if (!reader_) openChunk();
    if (reader_->chunk().filePath) continue;
    PageWalker& walker = reader_->directory().walker();
    for (Page page; walker.peek(work, page);) {
      list(work, page, onPage);
      walker.advance(work, page);
      work.checkpoint("Walking pages", walker.state.offset, file_.source().size);
    }
    if (const Chunk& chunk = reader_->chunk(); chunk.fault) {
      work.faults.push_back(*chunk.fault);
    } else if (const std::optional<Fault> shortfall = walker.shortfall()) {
      work.faults.push_back(*shortfall);
    }
  }
}

void PageListing::openChunk() {
  const Chunk chunk =
      file_.readable()
          ? file_.chunk({static_cast<uint32_t>(nextChunk_ / columns_.size()), columns_[nextChunk_ % columns_.size()]})
          : file_.unlistedPages();
  // When every column is listed, small chunks are read together.
  constexpr uint64_t kSmallChunk = 256 << 10;
  const bool readsOn = columns_.size() == file_.schema().columns().size() && chunk.span.size() < kSmallChunk;
  reader_ = std::make_unique<ChunkReader>(file_, chunk, readsOn ? ReadAhead::wholeFile() : ReadAhead{});
}

void PageListing::list(Work& work, const Page& page, const OnPage& onPage) {
  const Chunk& chunk = reader_->chunk();
  const std::optional<Fault> mismatch = page.sound() ? reader_->decoder().verifyChecksum(work, page) : std::nullopt;
  if (mismatch) work.faults.push_back(*mismatch);
  if (page.status == Page::Status::Damaged) {
    work.faults.push_back(*page.fault);
  } else if (page.status == Page::Status::Unclaimed) {
    work.warnings.push_back(format("{}: the {} from offset {} are not part of any page", chunk.name(),
                                   plural(page.span.size(), "byte"), page.span.start));
  } else {
    if (page.role == Page::Role::Other) {
      work.warnings.push_back(format("{}: there is an unexpected {} at offset {}", chunk.name(),
                                     nameOf(page.header.type), page.span.start));
    }
    const bool verified = page.sound() && page.header.crc && page.body().size() <= limits::kPageBytes;
    onPage(chunk, page, verified ? std::optional(!mismatch) : std::nullopt);
  }
}

PageSummaries::PageSummaries(Work& work, std::shared_ptr<ChunkReader> reader) : reader_(std::move(reader)) {
  try {
    if (reader_->file().source().remote) index_ = loadColumnIndex(work, reader_->file(), reader_->chunk());
  } catch (const Fault&) {
    index_.reset();
  }
}

Bounds PageSummaries::statedBounds(const Page& page) const {
  const SchemaNode& column = *reader_->chunk().column;
  const bool indexed = index_ && page.at.ordinal < index_->nullPages.size() &&
                       whyIndexIsUnreliable(column, *index_, index_->nullPages.size()).empty();
  return indexed ? trustedBounds(reader_->file(), column, *index_, page.at.ordinal)
                 : storedBounds(readStatistics(page.header.statistics));
}

std::optional<PageSummary> PageSummaries::at(Work& work, uint32_t position) {
  const Source& source = reader_->file().source();
  const std::optional<Page> page =
      source.remote ? reader_->directory().atPosition(work, position) : reader_->pageWithRows(work, position);
  if (!page) return std::nullopt;
  PageSummary summary{.page = *page, .rows = reader_->directory().rowsIn(work, *page)};
  if (page->fault) summary.fault = *page->fault;
  if (!page->sound()) return summary;
  if (page->role == Page::Role::Data) summary.bounds = statedBounds(*page);
  if (source.remote && !work.missingFrom(source, page->body()).empty()) return summary;
  if (page->header.holdsValues()) {
    summary.loaded = reader_->load(work, *page);
    summary.fault = summary.loaded->fault;
  }
  if (summary.loaded && !summary.fault) {
    const DecodedPage& decoded = summary.loaded->decoded;
    const Extremes extremes = extremesOf(orderOf(*reader_->chunk().column), decoded.values);
    summary.bounds = {.min = extremes.min, .max = extremes.max, .nulls = decoded.slots - decoded.values.count};
    summary.rows = decoded.rowsBegun();
  }
  if (page->header.crc) summary.checksumMatches = !summary.fault || !reader_->decoder().verifyChecksum(work, *page);
  return summary;
}

}  // namespace underlay
