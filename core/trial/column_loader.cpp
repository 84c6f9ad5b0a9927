#include "trial/column_loader.hpp"

namespace underlay::trial {
namespace {

/// These bound the memory that one column's sample takes.
constexpr size_t kMaxEntries = 12 << 20;
constexpr size_t kMaxDistinctBytes = 128 << 20;
/// The walker reads through runs of small pages, so passing over many would read them all.
constexpr uint32_t kMaxSmallPagesSkipped = 64;
constexpr uint64_t kSmallPage = 16 << 10;

}  // namespace

ColumnLoader::ColumnLoader(const File& file, const Windows& windows, uint32_t column, uint64_t allowance)
    : file_(file), windows_(windows), column_(column), allowance_(allowance) {
  const SchemaNode& node = file.schema().column(column);
  values_ = {&node, node.physical()};
}

bool ColumnLoader::enterWindow(const Window& window) {
  if (next_ > 0 && spent_ >= allowance_) return false;
  chunk_ = file_.chunk({window.rowGroup, column_});
  if (chunk_.fault || chunk_.type != values_.type) return false;
  walker_.emplace(file_, chunk_, windows_.isWhole ? ReadAhead{true, 1 << 20} : ReadAhead{});
  decoder_.emplace(file_, chunk_, *walker_);
  dictionaryIds_.clear();
  rowsToSkip_ = window.firstRow;
  pagesSkipped_ = 0;
  rowsBefore_ = values_.rows;
  isWindowDone_ = false;
  return true;
}

void ColumnLoader::take(const Window& window) {
  const uint8_t* repetition = decoded_.repetition.data;
  // The entry at which a row begins, `rows` rows after the first that begins at or after `from`.
  const auto entryAfter = [&](uint32_t from, uint64_t rows) {
    if (repetition == nullptr) return static_cast<uint32_t>(std::min<uint64_t>(from + rows, decoded_.slots));
    while (from < decoded_.slots && (repetition[from] != 0 || rows-- > 0)) ++from;
    return from;
  };
  const uint32_t taken = values_.rows - rowsBefore_;
  const uint32_t from = taken > 0 ? 0 : entryAfter(0, rowsToSkip_);
  const uint32_t to = entryAfter(from, window.rows - taken);
  rowsToSkip_ = 0;
  values_.append(decoded_, from, to, dictionaryIds_);
  isWindowDone_ = values_.rows - rowsBefore_ == window.rows && (to < decoded_.slots || repetition == nullptr);
}

bool ColumnLoader::readPage(Work& work, const Window& window, uint64_t& budget) {
  Page page;
  if (!walker_->peek(work, page)) return isWindowDone_ = values_.rows - rowsBefore_ == window.rows;
  if (page.fault) throw Fault(*page.fault);
  if (!page.sound()) return isWindowDone_ = values_.rows - rowsBefore_ == window.rows;
  const bool isData = page.role == Page::Role::Data;
  if (isData && rowsToSkip_ > 0) {
    // Counting the rows of a repeated column would mean reading it, so its windows are placed by proportion.
    const double rowsPerEntry = real(chunk_.numRows) / static_cast<double>(std::max<int64_t>(chunk_.numValues, 1));
    const uint64_t rows = page.rowsByHeader(chunk_).value_or(rounded(page.header.numValues * rowsPerEntry));
    if (pagesSkipped_ == kMaxSmallPagesSkipped) rowsToSkip_ = 0;
    if (rows <= rowsToSkip_) {
      walker_->advance(work, page);
      rowsToSkip_ -= rows;
      pagesSkipped_ += page.span.size() < kSmallPage ? 1 : 0;
      return true;
    }
  }
  if (page.span.size() > budget || values_.ids.size() + page.header.numValues > kMaxEntries ||
      values_.distinct.totalBytes() + page.header.uncompressedSize > kMaxDistinctBytes)
    return false;
  if (isData) decoder_->decode(work, page, decoded_);
  walker_->advance(work, page);
  budget -= page.span.size();
  spent_ += page.span.size();
  if (isData) take(window);
  if (isData && onPage) onPage(chunk_, page, decoded_);
  work.spend(page.header.uncompressedSize + 4 * uint64_t{page.header.numValues});
  return true;
}

ColumnValues& ColumnLoader::complete(Work& work, uint64_t& budget) {
  while (next_ < windows_.list.size()) {
    const Window& window = windows_.list[next_];
    bool goesOn = false;
    try {
      goesOn = (walker_ || enterWindow(window)) && readPage(work, window, budget);
    } catch (const Fault& fault) {
      work.warnings.push_back(fault.message);
    }
    if (!goesOn || isWindowDone_) {
      next_ = goesOn ? next_ + 1 : windows_.list.size();
      decoder_.reset();
      walker_.reset();
    }
    work.checkpoint("Sampling columns", column_, file_.schema().columns().size());
  }
  return values_;
}

}  // namespace underlay::trial
