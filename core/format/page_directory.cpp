#include "format/page_directory.hpp"

#include "text/format.hpp"

namespace underlay {
namespace {

constexpr uint32_t kPagesBetweenRestarts = 128;
/// So that walking again from a restart point needs one small read at most.
constexpr uint64_t kBytesBetweenRestarts = 16 << 10;

}  // namespace

PageDirectory::PageDirectory(const File& file, const Chunk& chunk, ReadAhead readAhead)
    : file_(file), chunk_(chunk), walker_(file, chunk, readAhead) {
  restart();
}

void PageDirectory::restart() {
  frontier_ = latest_ = {chunk_.span.start};
  restartPoints_ = {frontier_};
  finished_ = false;
}

void PageDirectory::prepare() {
  if (prepared_) return;
  if (const OffsetIndex* index = walker_.index()) {
    // The index leaves the dictionary page out: it is whatever lies before the first page listed.
    unlisted_ = index->pages[0].span.start > chunk_.span.start ? 1 : 0;
    listed_ = static_cast<uint32_t>(index->pages.size());
    jumps_ = true;
  }
  prepared_ = true;
}

uint32_t PageDirectory::count() const { return jumps_ ? unlisted_ + listed_ : frontier_.position; }

uint64_t PageDirectory::keyOf(const WalkState& state, Key key) {
  switch (key) {
    case Key::Position: return state.position;
    case Key::Ordinal: return state.ordinal;
    case Key::Offset: return state.offset;
    default: return state.rowsKnown ? state.rows : UINT64_MAX;
  }
}

WalkState PageDirectory::nearest(Key key, uint64_t target) {
  const auto stateAt = [&](uint32_t at) {
    if (!jumps_) return restartPoints_[at];
    if (at < unlisted_) return restartPoints_[0];
    const uint32_t ordinal = at - unlisted_;
    const PageLocation& listed = walker_.index()->pages[ordinal];
    return WalkState{listed.span.start, at, ordinal, 0, listed.firstRow, false, true};
  };
  uint32_t low = 0;
  for (auto high = static_cast<uint32_t>(jumps_ ? count() : restartPoints_.size()); high - low > 1;) {
    const uint32_t middle = low + (high - low) / 2;
    (keyOf(stateAt(middle), key) <= target ? low : high) = middle;
  }
  WalkState best = stateAt(low);
  if (jumps_) return best;
  for (const WalkState& other : {latest_, frontier_}) {
    if (other.offset > best.offset && keyOf(other, key) <= target) best = other;
  }
  return best;
}

bool PageDirectory::agreesWithIndex(const Page& page) {
  const OffsetIndex& index = *walker_.index();
  if (page.at.position < unlisted_)
    return page.role == Page::Role::Dictionary && page.span.end == index.pages[0].span.start;
  const uint64_t rows = index.rowsOf(page.at.ordinal, chunk_).size();
  return page.role == Page::Role::Data && page.span == index.pages[page.at.ordinal].span &&
         page.rowsByHeader(chunk_).value_or(rows) == rows;
}

std::optional<uint64_t> PageDirectory::rowsIn(const Page& page) {
  if (jumps_ && page.role == Page::Role::Data) return walker_.index()->rowsOf(page.at.ordinal, chunk_).size();
  return page.rowsByHeader(chunk_);
}

void PageDirectory::extendFrontier(Key key, uint64_t target) {
  frontier_ = walker_.state;
  const WalkState& last = restartPoints_.back();
  if (frontier_.position - last.position < kPagesBetweenRestarts &&
      frontier_.offset - last.offset < kBytesBetweenRestarts)
    return;
  restartPoints_.push_back(frontier_);
  Work& work = file_.source().work();
  const uint64_t walked = frontier_.offset - chunk_.span.start;
  uint64_t total = key == Key::Offset ? target - chunk_.span.start : chunk_.span.size();
  if (const uint64_t done = keyOf(frontier_, key); key != Key::Offset && done > 0) {
    total = static_cast<uint64_t>(
        std::min(static_cast<double>(total),
                 static_cast<double>(walked) * static_cast<double>(target) / static_cast<double>(done)));
  }
  if (total > walked && file_.source().remote()) {
    work.cost = {format("Walking the pages of {}, which has no page index", chunk_.name()), total - walked};
  }
  work.checkpoint("Walking pages", walked, std::max(total, walked));
}

std::optional<Page> PageDirectory::seek(Key key, uint64_t target, const RowCounter* countRows) {
  prepare();
  Page page;
  if (jumps_) {
    walker_.state = nearest(key, target);
    if (walker_.peek(page) && agreesWithIndex(page)) {
      walker_.release();
      const bool beyond =
          key == Key::Offset ? target >= page.span.end : key != Key::Row && keyOf(page.at, key) != target;
      return beyond ? std::nullopt : std::optional(page);
    }
    jumps_ = false;
  }
  // Restart points made without counting rows are of no use for finding one, and the reverse costs nothing.
  if (countRows != nullptr && !countsRows_ && !frontier_.rowsKnown) restart();
  countsRows_ |= countRows != nullptr;
  for (walker_.state = nearest(key, target); walker_.peek(page);) {
    latest_ = page.at;
    std::optional<uint64_t> rows = page.rowsByHeader(chunk_);
    if (!rows && page.sound() && countRows != nullptr) rows = (*countRows)(page);
    walker_.advance(page, rows);
    const bool found = keyOf(walker_.state, key) > target;
    if (walker_.state.offset > frontier_.offset) {
      countsRows_ &= countRows != nullptr || walker_.state.rowsKnown;
      finished_ = walker_.state.offset >= file_.bytesOf(chunk_).end;
      extendFrontier(key, target);
    }
    if (found) {
      walker_.release();
      return page;
    }
  }
  finished_ = true;
  walker_.release();
  return std::nullopt;
}

std::optional<Page> PageDirectory::atPosition(uint32_t position) { return seek(Key::Position, position, nullptr); }
std::optional<Page> PageDirectory::atOrdinal(uint32_t ordinal) { return seek(Key::Ordinal, ordinal, nullptr); }
std::optional<Page> PageDirectory::atOffset(uint64_t offset) { return seek(Key::Offset, offset, nullptr); }
std::optional<Page> PageDirectory::atPositionWithRows(uint32_t position, const RowCounter& countRows) {
  return seek(Key::Position, position, &countRows);
}
std::optional<Page> PageDirectory::atRow(uint64_t row, const RowCounter& countRows) {
  return seek(Key::Row, row, &countRows);
}

}  // namespace underlay
