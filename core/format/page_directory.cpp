#include "format/page_directory.hpp"

#include <utility>

#include "format/listed_page.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

constexpr uint32_t kPagesBetweenRestarts = 128;
/// So that walking again from a restart point needs one small read at most.
constexpr uint64_t kBytesBetweenRestarts = 16 << 10;
/// How far it is worth reading, in a local file or in cached bytes, only to verify an index or a count.
constexpr uint64_t kMaxBytesToVerifyIndex = 1 << 20;
constexpr uint32_t kMaxHeadersToVerifyIndex = 64;
constexpr uint64_t kMaxBytesToVerifyCount = 4 << 20;

}  // namespace

PageDirectory::PageDirectory(const File& file, const Chunk& chunk, ReadAhead readAhead)
    : file_(file), chunk_(chunk), walker_(file, chunk, readAhead), rowCount_(file, chunk) {
  restart();
}

void PageDirectory::restart() {
  frontier_ = latest_ = {chunk_.span.start};
  restartPoints_ = {frontier_};
  finished_ = false;
}

void PageDirectory::prepare(Work& work) {
  if (prepared_) return;
  std::string why;
  try {
    if (const OffsetIndex* index = walker_.index(work)) {
      unlisted_ = listedState(chunk_, *index, 0).position;
      listed_ = static_cast<uint32_t>(index->pages.size());
      jumps_ = true;
    } else if (const std::optional<OffsetIndex> unfit = loadOffsetIndex(work, file_, chunk_)) {
      why = ignoredIndexMessage(chunk_, "OffsetIndex", whyOffsetsDoNotFit(file_, chunk_, *unfit));
    }
  } catch (const Fault& fault) {
    why = "Not used to find rows: " + fault.message;
  }
  if (!jumps_) ignoreIndex(std::move(why));
  prepared_ = true;
}

void PageDirectory::ignoreIndex(std::string why) {
  if (jumpedUnverified_) {
    placementFault_ =
        Fault{.code = "bad-offset-index",
              .message = chunk_.name() +
                         ": its OffsetIndex turned out to be false after rows had been found by it, so their "
                         "values may belong to other rows; read again with --prune none",
              .span = chunk_.offsetIndex,
              .path = paths::offsetIndex(chunk_.id)};
  }
  whyIndexIsIgnored_ = std::move(why);
  walker_.ignoreIndex();
  jumps_ = false;
  prepared_ = true;
}

uint32_t PageDirectory::count() const { return jumps_ ? unlisted_ + listed_ : frontier_.position; }

uint64_t PageDirectory::keyOf(const WalkState& state, Key key) const {
  switch (key) {
    case Key::Position: return state.position;
    case Key::Ordinal: return state.ordinal;
    case Key::Offset: return state.offset;
    default: break;
  }
  if (state.rowsKnown) return state.rows;
  // A page inside the gap sorts with the gap's end, so that a search for a later row passes it.
  const RowCount::Gap* unplaced = gap();
  return unplaced != nullptr && unplaced->isClosed && state.offset < unplaced->bytes.end ? unplaced->rows.end
                                                                                         : UINT64_MAX;
}

WalkState PageDirectory::nearest(Work& work, Key key, uint64_t target, bool needsRows) {
  const auto stateAt = [&](uint32_t at) {
    if (!jumps_) return restartPoints_[at];
    if (at < unlisted_) return restartPoints_[0];
    return listedState(chunk_, *walker_.index(work), at - unlisted_);
  };
  uint32_t low = 0;
  for (auto high = static_cast<uint32_t>(jumps_ ? count() : restartPoints_.size()); high - low > 1;) {
    const uint32_t middle = low + (high - low) / 2;
    if (keyOf(stateAt(middle), key) <= target) {
      low = middle;
    } else {
      high = middle;
    }
  }
  WalkState best = stateAt(low);
  if (jumps_) return best;
  for (const WalkState& other : {latest_, frontier_}) {
    if (other.offset > best.offset && keyOf(other, key) <= target && (other.rowsKnown || !needsRows)) best = other;
  }
  return best;
}

bool PageDirectory::acceptListed(Work& work, const Page& page, const RowCounter* countRows) {
  const OffsetIndex& index = *walker_.index(work);
  const uint32_t ordinal = page.at.ordinal;
  const std::optional<IndexMismatch> mismatch =
      mismatchWithIndex(chunk_, index, page, rowsOfPage(work, chunk_, page, countRows));
  if (!mismatch) return true;
  // Either the page or the index is wrong. Where rows are at stake, the other pages decide.
  if (page.status == Page::Status::Damaged) {
    if (countRows == nullptr || ordinal == 0) return true;
    PageWalker probe(file_, chunk_);
    probe.state = listedState(chunk_, index, ordinal - 1);
    if (Page before; probe.peek(work, before) && before.sound() && before.span.end == page.span.start) return true;
    rowCount_.complete(work, *countRows);
    if (rowCount_.total() != chunk_.numRows) return true;
  } else if (countRows != nullptr && ordinal + 1 < listed_) {
    rowCount_.complete(work, *countRows);
    if (rowCount_.total().value_or(chunk_.numRows) != chunk_.numRows) return true;
  }
  ignoreIndex(ignoredIndexMessage(chunk_, page, *mismatch));
  return false;
}

bool PageDirectory::verifyListed(Work& work, uint32_t ordinal, const RowCounter& countRows) {
  // A walker of its own reads the header alone, whatever this directory reads ahead.
  PageWalker probe(file_, chunk_);
  probe.state = listedState(chunk_, *walker_.index(work), ordinal);
  Page page;
  return !probe.peek(work, page) || acceptListed(work, page, &countRows);
}

void PageDirectory::verifyIndexBefore(Work& work, uint32_t ordinal, const RowCounter& countRows) {
  prepare(work);
  if (!jumps_ || chunk_.fault || ordinal <= verified_) return;
  const Source& source = file_.source();
  if (!histogramsCompared_ && chunk_.columnIndex && isCheapToRead(work, source, *chunk_.columnIndex)) {
    std::string why;
    try {
      why = compareWithHistograms(chunk_, *walker_.index(work), *loadColumnIndex(work, file_, chunk_));
    } catch (const Fault&) {  // NOLINT(bugprone-empty-catch): a damaged ColumnIndex says nothing of the OffsetIndex.
    }
    histogramsCompared_ = true;
    if (!why.empty()) return ignoreIndex(ignoredIndexMessage(chunk_, "OffsetIndex", why));
  }
  const OffsetIndex& index = *walker_.index(work);
  if (index.rowsConfirmed) verified_ = listed_;
  if (ordinal <= verified_) return;
  const Span between{index.pages[verified_].span.start, index.pages[ordinal].span.start};
  const bool isShort = between.size() <= kMaxBytesToVerifyIndex;
  const bool hasFewHeaders = chunk_.column->maxRepetition == 0 && ordinal - verified_ <= kMaxHeadersToVerifyIndex;
  if ((isShort || hasFewHeaders) && isCheapToRead(work, source, between)) {
    if (isShort) work.require(source, between, Phase::Data, "pages to verify the OffsetIndex of " + chunk_.name());
    while (verified_ < ordinal && verifyListed(work, verified_, countRows)) ++verified_;
  } else if (!endsVerified_ && isCheapToRead(work, source, index.pages.back().span)) {
    // An index that counts values, or is shifted, has too few or too many rows left for its last page.
    verifyListed(work, listed_ - 1, countRows);
    endsVerified_ = true;
  }
}

bool PageDirectory::jump(Work& work, Page& page, const RowCounter* countRows) {
  const uint32_t ordinal = walker_.state.ordinal;
  if (walker_.state.position < unlisted_) {
    if (walker_.peek(work, page) && page.role == Page::Role::Dictionary &&
        page.span.end == walker_.index(work)->pages[0].span.start) {
      return true;
    }
    ignoreIndex(
        ignoredIndexMessage(chunk_, "OffsetIndex", "the bytes before its first page are not one dictionary page"));
    return false;
  }
  if (countRows != nullptr) verifyIndexBefore(work, ordinal, *countRows);
  if (!jumps_) return false;
  if (!walker_.peek(work, page) || !acceptListed(work, page, countRows)) return false;
  if (countRows == nullptr) return true;
  if (ordinal > verified_) {
    // A page with one value a row agrees just as well with an index that counts values, so the last page must tell.
    const bool isAmbiguous =
        std::cmp_greater(chunk_.numValues, chunk_.numRows) && page.header.numValues == rowsIn(work, page);
    if (isAmbiguous && !endsVerified_ && !verifyListed(work, listed_ - 1, *countRows)) return false;
    endsVerified_ |= isAmbiguous;
    jumpedUnverified_ = true;
  } else if (ordinal == verified_) {
    ++verified_;
  }
  return true;
}

std::optional<uint64_t> PageDirectory::rowsIn(Work& work, const Page& page) {
  if (jumps_ && page.role == Page::Role::Data) return walker_.index(work)->rowsOf(page.at.ordinal, chunk_).size();
  const std::optional<uint64_t> confirmed = rowCount_.confirmedRows(page);
  return confirmed ? confirmed : page.rowsByHeader(chunk_);
}

void PageDirectory::extendFrontier(Work& work, Key key, uint64_t target) {
  frontier_ = walker_.state;
  const WalkState& last = restartPoints_.back();
  if (frontier_.position - last.position < kPagesBetweenRestarts &&
      frontier_.offset - last.offset < kBytesBetweenRestarts)
    return;
  restartPoints_.push_back(frontier_);
  const uint64_t walked = frontier_.offset - chunk_.span.start;
  uint64_t total = key == Key::Offset ? target - chunk_.span.start : chunk_.span.size();
  if (const uint64_t done = keyOf(frontier_, key); key != Key::Offset && done > 0) {
    total = static_cast<uint64_t>(
        std::min(static_cast<double>(total),
                 static_cast<double>(walked) * static_cast<double>(target) / static_cast<double>(done)));
  }
  if (total > walked && file_.source().remote) {
    work.cost = {format("Walking the pages of {}, which has no page index", chunk_.name()), total - walked};
  }
  work.checkpoint("Walking pages", walked, std::max(total, walked));
}

bool PageDirectory::adoptRowCount() {
  if (!rowCount_.isComplete() || std::exchange(rowCountAdopted_, true)) return false;
  if (const uint64_t total = rowCount_.total().value_or(chunk_.numRows); gap() == nullptr && total != chunk_.numRows)
    placementFault_ = pageCountFault(chunk_, total);
  restart();
  return true;
}

void PageDirectory::recountRows(Work& work, const RowCounter& countRows) {
  if (!jumps_) rowCount_.complete(work, countRows);
}

std::optional<Page> PageDirectory::seek(Work& work, Key key, uint64_t target, const RowCounter* countRows) {
  prepare(work);
  if (jumps_) {
    walker_.state = nearest(work, key, target, false);
    if (Page page; jump(work, page, countRows)) {
      walker_.release();
      const bool beyond =
          key == Key::Offset ? target >= page.span.end : key != Key::Row && keyOf(page.at, key) != target;
      return beyond ? std::nullopt : std::optional(page);
    }
    jumps_ = false;
  }
  adoptRowCount();
  std::optional<Page> page = walk(work, key, target, countRows);
  if (countRows == nullptr || !page) return page;
  if (key == Key::Row ? !walker_.state.rowsKnown : !page->at.rowsKnown) {
    rowCount_.complete(work, *countRows);
  } else if (page->at.ordinal > 0 && chunk_.span.size() <= kMaxBytesToVerifyCount &&
             isCheapToRead(work, file_.source(), chunk_.span)) {
    // This page's rows depend on the headers before it, which only the chunk's total can confirm.
    rowCount_.verifyHeaders(work, *countRows);
  }
  return adoptRowCount() ? walk(work, key, target, countRows) : page;
}

std::optional<Page> PageDirectory::walk(Work& work, Key key, uint64_t target, const RowCounter* countRows) {
  Page page;
  // Restart points made without counting rows are of no use for finding one, and the reverse costs nothing.
  if (countRows != nullptr && !countsRows_ && !frontier_.rowsKnown) restart();
  countsRows_ |= countRows != nullptr;
  for (walker_.state = nearest(work, key, target, countRows != nullptr); walker_.peek(work, page);) {
    latest_ = page.at;
    const std::optional<uint64_t> stated = rowsIn(work, page);
    walker_.advance(work, page, stated ? stated : rowsOfPage(work, chunk_, page, countRows).begun);
    rowCount_.correct(walker_.state);
    const bool found = keyOf(walker_.state, key) > target;
    if (walker_.state.offset > frontier_.offset) {
      countsRows_ &= countRows != nullptr || walker_.state.rowsKnown;
      finished_ = walker_.state.offset >= file_.bytesOf(chunk_).end;
      extendFrontier(work, key, target);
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

std::optional<Page> PageDirectory::atPosition(Work& work, uint32_t position) {
  return seek(work, Key::Position, position, nullptr);
}
std::optional<Page> PageDirectory::atOrdinal(Work& work, uint32_t ordinal) {
  return seek(work, Key::Ordinal, ordinal, nullptr);
}
std::optional<Page> PageDirectory::atOffset(Work& work, uint64_t offset) {
  return seek(work, Key::Offset, offset, nullptr);
}
std::optional<Page> PageDirectory::atPositionWithRows(Work& work, uint32_t position, const RowCounter& countRows) {
  return seek(work, Key::Position, position, &countRows);
}
std::optional<Page> PageDirectory::atRow(Work& work, uint64_t row, const RowCounter& countRows) {
  return seek(work, Key::Row, row, &countRows);
}

}  // namespace underlay
