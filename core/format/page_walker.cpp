// Compiled for speed: it runs for every page.
#include "format/page_walker.hpp"

#include <utility>

#include "bytes/limits.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

constexpr uint64_t kHeaderGuess = 512;
/// Below this size it is cheaper to read through pages than to make a request for each header.
constexpr uint64_t kSmallLocalPage = 32 << 10;
constexpr uint64_t kSmallRemotePage = 512 << 10;
constexpr uint64_t kLongestReadAhead = 2 << 20;
constexpr uint64_t kSearchStep = 1 << 20;
/// The longest header that a search after damage recognises.
constexpr uint64_t kSearchOverlap = 16 << 10;
constexpr uint64_t kEffortOfHeader = 64;

/// A guess at a header's length stops where a plan's bytes do, provided that it still reaches past `known`.
uint64_t endOfGuess(const Work& work, uint64_t known, uint64_t end) {
  const ReadPlan* plan = work.plan;
  return plan == nullptr ? end : std::min(end, plan->plannedAround(known).value_or(Span{known, end}).end);
}

bool isPageAt(Cursor cursor, uint64_t limit) {
  try {
    const PageHeader header = readPageHeader(cursor);
    return header.holdsValues() && cursor.position() + header.storedSize <= limit;
  } catch (const Fault&) {
    return false;
  }
}

}  // namespace

std::optional<uint64_t> Page::rowsByHeader(const Chunk& chunk) const {
  if (role != Role::Data) return 0;
  if (!sound() || chunk.column == nullptr) return std::nullopt;
  if (chunk.column->maxRepetition == 0) return header.numValues;
  // WriterBug::Version2Counts puts the number of values for that of rows, so where they are equal the levels must tell.
  const bool isStated = header.type == PageType::DataV2 && header.numRows != header.numValues;
  return isStated ? std::optional<uint64_t>(header.numRows) : std::nullopt;
}

PageRows rowsOfPage(Work& work, const Chunk& chunk, const Page& page, const RowCounter* countRows) {
  const std::optional<uint64_t> stated = page.rowsByHeader(chunk);
  return !stated && page.sound() && countRows != nullptr ? (*countRows)(work, page) : PageRows{stated};
}

std::string Page::path(const Chunk& chunk) const {
  if (chunk.unlisted) return format("{}/page/{}", chunk.path(), at.position);
  if (role == Role::Dictionary) return chunk.path() + "/dictionary_page";
  return role == Role::Data ? format("{}/page/{}", chunk.path(), at.ordinal)
                            : format("{}/other/{}", chunk.path(), at.position);
}

std::string Page::name() const {
  if (role == Role::Dictionary) return "the dictionary page";
  return role == Role::Data ? format("page {}", at.ordinal) : format("the page at offset {}", span.start);
}

PageWalker::PageWalker(const File& file, const Chunk& chunk, ReadAhead readAhead)
    : state{chunk.span.start}, file_(file), chunk_(chunk), readAhead_(readAhead), limit_(file.bytesOf(chunk).end) {}

OffsetIndex* PageWalker::index(Work& work) {
  if (!indexLoaded_) index_ = loadFittingOffsetIndex(work, file_, chunk_);
  indexLoaded_ = true;
  return index_ ? &*index_ : nullptr;
}

void PageWalker::ignoreIndex() {
  index_.reset();
  indexLoaded_ = true;
}

const PageLocation* PageWalker::listedFrom(uint64_t offset) const {
  if (!index_) return nullptr;
  const auto found =
      std::ranges::lower_bound(index_->pages, offset, {}, [](const PageLocation& page) { return page.span.start; });
  return found == index_->pages.end() ? nullptr : &*found;
}

bool PageWalker::expectsDictionary() const {
  return state.position == 0 && std::cmp_equal(chunk_.dictionaryPageOffset.value_or(-1), state.offset);
}

CachedBytes PageWalker::fetch(Work& work, Span span, std::string_view part) {
  if (window_.span().contains(span)) return window_.slice(span);
  const Source& source = file_.source();
  if (std::optional<CachedBytes> cached = work.find(source, span)) return *std::move(cached);
  uint64_t until = span.end + readAhead_.bytes;
  if (lastPageSize_ < (source.remote ? kSmallRemotePage : kSmallLocalPage)) {
    until = std::max(until, span.end + std::min(span.start - chunk_.span.start, kLongestReadAhead));
  }
  if (readAhead_.bodies && index_) {
    const PageLocation* next = listedFrom(span.start + 1);
    until = std::max(until, next != nullptr ? next->span.start : limit_);
  }
  until = std::min(until, readAhead_.pastChunk ? file_.dataSpan().end : limit_);
  work.ask(source,
           {span, Phase::Data, format("{} in {}", until > span.end + kHeaderGuess ? "pages" : part, chunk_.name())},
           until);
}

bool PageWalker::peek(Work& work, Page& page) {
  const bool valuesRemain = state.valuesKnown && std::cmp_less(state.values, chunk_.numValues);
  if (state.offset >= limit_ || (state.offset >= chunk_.span.end && !valuesRemain)) return false;
  page.at = state;
  page.status = Page::Status::Sound;
  page.fault.reset();
  try {
    if (chunk_.encrypted()) {
      readEncryptedHeader(work, page);
    } else {
      readPlainHeader(work, page);
    }
    checkExtent(page);
  } catch (Fault& fault) {
    describeDamage(work, page, std::move(fault));
    return true;
  }
  if (!page.sound()) {
    page.role = expectsDictionary() ? Page::Role::Dictionary : Page::Role::Data;
  } else if (page.header.isData()) {
    page.role = Page::Role::Data;
  } else {
    const bool isDictionary = page.header.type == PageType::Dictionary && (state.position == 0 || chunk_.unlisted);
    page.role = isDictionary ? Page::Role::Dictionary : Page::Role::Other;
  }
  return true;
}

void PageWalker::readPlainHeader(Work& work, Page& page) {
  const uint64_t start = state.offset;
  if (!window_.span().contains(start)) window_ = work.peek(file_.source(), {start, limit_});
  while (true) {
    const uint64_t have = window_.span().end - start;
    if (have > 0) {
      Cursor cursor(window_.at({start, start + have}), start);
      try {
        if (cursor.take(readUsualDataHeader(cursor.rest(), page.header)).empty()) page.header = readPageHeader(cursor);
        page.bodyStart = cursor.position();
        page.span = {start, page.bodyStart + page.header.storedSize};
        if (page.headerOwner != window_.owner) page.headerOwner = window_.owner;
        return;
      } catch (const Fault& fault) {
        // A header has no length, so running out of bytes is damage only when no more can be read.
        if (fault.code != kTruncated || start + have == limit_ || have >= limits::kPageHeaderBytes) throw;
      }
    }
    const PageLocation* next = listedFrom(start + have + 1);
    const uint64_t end =
        std::min(start + std::max(have * 4, kHeaderGuess), next != nullptr ? next->span.start : limit_);
    window_ = fetch(work, {start, endOfGuess(work, start + have, end)}, "a page header");
    // Staying in a window of a few headers would cost an exception each time that one is cut by its end.
    CachedBytes block = work.peek(file_.source(), {start, limit_});
    if (block.bytes.size() > window_.bytes.size()) window_ = std::move(block);
  }
}

void PageWalker::readEncryptedHeader(Work& work, Page& page) {
  const auto moduleAt = [&](uint64_t start) {
    const CachedBytes length = fetch(
        work, Span{start, endOfGuess(work, start, start + kHeaderGuess)}.clippedTo({0, limit_}), "an encrypted page");
    return readModuleLayout(length.cursor(), limit_, false).whole();
  };
  const Span header = moduleAt(state.offset);
  page.bodyStart = header.end;
  if (!chunk_.cipher) {
    page.span = {header.start, moduleAt(header.end).end};
    page.status = Page::Status::Locked;
    page.fault = chunk_.fault;
    return;
  }
  checkLimit("bytes in one page header", header.size(), limits::kPageHeaderBytes, header);
  const CachedBytes stored = fetch(work, header, "an encrypted page header");
  const CachedBytes plaintext = chunk_.cipher->decrypt(
      stored, expectsDictionary() ? Module::DictionaryPageHeader : Module::DataPageHeader, state.ordinal);
  Cursor cursor = plaintext.cursor();
  try {
    page.header = readPageHeader(cursor);
  } catch (Fault& fault) {
    fault.span = header;
    throw;
  }
  page.headerOwner = plaintext.owner;
  page.span = {header.start, header.end + page.header.storedSize};
}

void PageWalker::checkExtent(const Page& page) const {
  if (page.span.end <= limit_) [[likely]]
    return;
  const bool completesChunk =
      !chunk_.unlisted && std::cmp_equal(state.values + page.header.numValues, chunk_.numValues);
  if (completesChunk && page.span.end <= std::min(chunk_.span.end + kChunkOverrun, file_.dataSpan().end)) return;
  throwDamaged(
      "page-out-of-bounds",
      compared("end", page.span.end, limit_,
               "it claims a body of {:byte}, which would end at {expected}, past the end of the {} at {actual}",
               page.body().size(), chunk_.unlisted ? "data" : "chunk"),
      Span{page.span.start, page.bodyStart});
}

void PageWalker::describeDamage(Work& work, Page& page, Fault fault) {
  uint64_t end = limit_;
  bool isListed = true;
  if (index(work) != nullptr) {
    const PageLocation* next = listedFrom(state.offset + 1);
    if (next != nullptr) end = next->span.start;
    const PageLocation* here = listedFrom(state.offset);
    isListed = here != nullptr && here->span.start == state.offset;
  } else if (!chunk_.encrypted()) {
    end = searchForHeader(work);
  }
  page.header = {};
  page.span = {state.offset, end};
  page.bodyStart = end;
  const bool allValuesRead = state.valuesKnown && std::cmp_equal(state.values, chunk_.numValues) && state.position > 0;
  if (chunk_.unlisted ? fault.code != "page-out-of-bounds" && end == limit_ : allValuesRead) {
    page.status = Page::Status::Unclaimed;
    page.role = Page::Role::Other;
    return;
  }
  page.status = Page::Status::Damaged;
  page.role = isListed ? Page::Role::Data : Page::Role::Other;
  if (expectsDictionary() || (state.position == 0 && !isListed)) page.role = Page::Role::Dictionary;
  if (fault.code == kTruncated || fault.code == "bad-thrift" || fault.code == "bad-varint")
    fault.code = "bad-page-header";
  fault.message = format("the header of {} at offset {} is damaged: {}", page.name(), state.offset, fault.message);
  if (!chunk_.isTrial()) fault.message = format("{}: {}", chunk_.name(), fault.message);
  // The parser may have run far past the damage before it noticed.
  fault.span = Span{state.offset, fault.span.value_or(page.span).end}.clippedTo(page.span);
  page.fault = std::make_shared<const Fault>(placed(std::move(fault), page.path(chunk_)));
}

uint64_t PageWalker::searchForHeader(Work& work) {
  Search& search = searches_.try_emplace(state.offset, state.offset + 1).first->second;
  while (!search.finished && search.reached < limit_) {
    const uint64_t stepEnd = std::min(search.reached + kSearchStep, limit_);
    const CachedBytes cached =
        fetch(work, {search.reached, std::min(stepEnd + kSearchOverlap, limit_)}, "a search for the next page");
    for (; search.reached < stepEnd; ++search.reached) {
      const Bytes rest = cached.bytes.subspan(search.reached - cached.start);
      search.finished = mayBeginPageHeader(rest) && isPageAt(Cursor(rest, search.reached), limit_);
      if (search.finished) return search.reached;
    }
    work.spend(cached.bytes.size());
    work.checkpoint("Searching for the next page", search.reached - chunk_.span.start, limit_ - chunk_.span.start);
  }
  return search.reached;
}

void PageWalker::advance(Work& work, const Page& page, std::optional<uint64_t> rows) {
  state = page.at;
  state.offset = page.span.end;
  ++state.position;
  lastPageSize_ = page.span.size();
  work.spend(kEffortOfHeader);
  if (page.role == Page::Role::Data) {
    ++state.ordinal;
    state.values += page.header.numValues;
    state.valuesKnown &= page.sound();
    if (!rows) rows = page.rowsByHeader(chunk_);
    state.rows += rows.value_or(0);
    state.rowsKnown &= rows.has_value();
  }
  // Damage that begins at the dictionary may have swallowed data pages too, unless it ends where they begin.
  if (page.status == Page::Status::Damaged &&
      (page.role != Page::Role::Dictionary || !std::cmp_equal(page.span.end, chunk_.dataPageOffset))) {
    state.valuesKnown = state.rowsKnown = false;
  }
  if (state.rowsKnown && page.status != Page::Status::Damaged) [[likely]]
    return;
  if (const PageLocation* next = listedFrom(state.offset); next != nullptr && next->span.start == state.offset) {
    state.ordinal = std::max(state.ordinal, static_cast<uint32_t>(next - index_->pages.data()));
    state.rows = next->firstRow;
    state.rowsKnown = true;
  }
}

CachedBytes PageWalker::body(Work& work, const Page& page) { return fetch(work, page.body(), "a page"); }

std::optional<Fault> PageWalker::shortfall() const {
  if (chunk_.unlisted || !state.valuesKnown || std::cmp_equal(state.values, chunk_.numValues)) return std::nullopt;
  return makeFault("value-count-mismatch",
                   compared("values", chunk_.numValues, state.values,
                            "{}: its pages hold {actual:value}, but the footer says {expected}", chunk_.name()),
                   chunk_.span.clippedTo(file_.dataSpan()), chunk_.path());
}

}  // namespace underlay
