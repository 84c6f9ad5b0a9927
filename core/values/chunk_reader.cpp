#include "values/chunk_reader.hpp"

namespace underlay {
namespace {

constexpr uint64_t kMemoryOfEmptyReader = 32 << 10;
constexpr uint64_t kGetsBetweenTrims = 16;

}  // namespace

ChunkReader::ChunkReader(const File& file, Chunk chunk, ReadAhead readAhead)
    : file_(file),
      chunk_(std::move(chunk)),
      directory_(file, chunk_, readAhead),
      decoder_(file, chunk_, directory_.walker()) {
  countRows_ = [this](Work& work, const Page& page) {
    const std::shared_ptr<const LoadedPage> loaded = load(work, page);
    return loaded->fault ? PageRows{} : loaded->decoded.rows();
  };
}

std::optional<Page> ChunkReader::pageOfRow(Work& work, uint64_t row) { return directory_.atRow(work, row, countRows_); }

std::optional<Page> ChunkReader::pageWithRows(Work& work, uint32_t position) {
  return directory_.atPositionWithRows(work, position, countRows_);
}

std::shared_ptr<const LoadedPage> ChunkReader::load(Work& work, const Page& page) {
  for (const auto& loaded : latest_) {
    if (loaded && loaded->page.span == page.span && loaded->page.at.rowsKnown == page.at.rowsKnown &&
        loaded->page.at.rows == page.at.rows)
      return loaded;
  }
  // The older page's buffers are used again, unless a cursor still reads from them.
  std::shared_ptr<LoadedPage> next =
      latest_[1].use_count() == 1 ? std::move(latest_[1]) : std::make_shared<LoadedPage>();
  next->page = page;
  next->fault.reset();
  try {
    decoder_.decode(work, page, next->decoded);
  } catch (Fault& fault) {
    next->fault = std::move(fault);
  }
  latest_ = {next, latest_[0]};
  return next;
}

uint64_t ChunkReader::memory() const {
  uint64_t bytes = kMemoryOfEmptyReader + decoder_.memory();
  for (const auto& loaded : latest_) bytes += loaded ? loaded->decoded.memory() : 0;
  return bytes;
}

std::shared_ptr<ChunkReader> ReaderCache::get(Work& work, const File& file, ChunkId id) {
  // A trim looks at every reader, so it is left until enough of them may have been added.
  const uint64_t budget = work.budgets().decodedBytes;
  if (++getsSinceTrim_ >=
      std::max<uint64_t>(std::min(kGetsBetweenTrims, budget / kMemoryOfEmptyReader), byKey_.size() / 8))
    trim(budget);
  if (const auto found = byKey_.find({&file, id}); found != byKey_.end()) {
    newestFirst_.splice(newestFirst_.begin(), newestFirst_, found->second);
  } else {
    newestFirst_.push_front(std::make_shared<ChunkReader>(file, file.chunk(id)));
    byKey_.emplace(Key{&file, id}, newestFirst_.begin());
  }
  std::shared_ptr<ChunkReader> reader = newestFirst_.front();
  work.hold(reader);
  return reader;
}

Span ChunkReaders::bytesOfRow(Work& work, uint64_t row, uint32_t column) {
  const Chunk chunk = file_.chunk({file_.rowGroupOf(row), column});
  row -= chunk.firstRow;
  if (chunk.fault) return file_.bytesOf(chunk);
  if (!isCheapToRead(work, file_.source(), chunk.span)) {
    const std::optional<OffsetIndex> index = loadFittingOffsetIndex(work, file_, chunk);
    if (!index) return file_.bytesOf(chunk);
    return (std::ranges::upper_bound(index->pages, row, {}, &PageLocation::firstRow) - 1)->span;
  }
  const std::optional<Page> page = get(work, chunk.id)->pageOfRow(work, row);
  return page ? page->span : Span{};
}

void ReaderCache::drop(const File& file) {
  for (auto at = byKey_.lower_bound({&file, {}}); at != byKey_.end() && at->first.first == &file;) {
    newestFirst_.erase(at->second);
    at = byKey_.erase(at);
  }
}

void ReaderCache::trim(uint64_t budget) {
  getsSinceTrim_ = 0;
  uint64_t kept = 0;
  for (auto at = newestFirst_.begin(); at != newestFirst_.end();) {
    kept += (*at)->memory();
    if (kept <= budget || at->use_count() > 1) {
      ++at;
    } else {
      byKey_.erase({&(*at)->file(), (*at)->chunk().id});
      at = newestFirst_.erase(at);
    }
  }
}

}  // namespace underlay
