// Compiled for speed: it runs for every page.
#include "scan/scanner.hpp"

#include "format/listed_page.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

constexpr uint64_t kEffortOfRange = 1024;

/// Confines a job to a plan's bytes until the scope ends, however it ends.
class Confinement {
 public:
  Confinement(Work& work, ReadPlan& plan) : work_(work) { work.plan = &plan; }
  ~Confinement() { work_.plan = nullptr; }
  Confinement(const Confinement&) = delete;
  Confinement& operator=(const Confinement&) = delete;

 private:
  Work& work_;
};

}  // namespace

Scanner::Scanner(PruningState& pruning, RequestedRanges requested, OnMatches onMatches,
                 std::vector<ColumnChecksum>* checksums)
    : pruning_(pruning), requested_(std::move(requested)), onMatches_(std::move(onMatches)), checksums_(checksums) {
  const std::optional<Condition>& condition = pruning.query().condition;
  for (const RequestedRange& range : *requested_) {
    bytesInAll_ += range.span.size();
    if (condition && condition->usesColumn(range.chunk.column)) ++groups_[range.chunk.rowGroup].rangesLeft;
  }
}

void Scanner::open(ChunkId id) {
  if (open_ && open_->chunk.id == id) return;
  open_.emplace(pruning_.file(), id);
  if (pruning_.pageIndexOf(id) == nullptr || !pruning_.whyPageIndexIsIgnored().empty()) open_->walker.ignoreIndex();
  const std::optional<Condition>& condition = pruning_.query().condition;
  if (!condition || !condition->usesColumn(id.column)) return;
  std::optional<RowMatcher>& matcher = groups_[id.rowGroup].matcher;
  if (!matcher) matcher.emplace(*condition);
  open_->matcher = &*matcher;
}

bool Scanner::decode(Work& work) {
  try {
    open_->decoder.decode(work, page_, decoded_);
    return true;
  } catch (Fault& fault) {
    // A damaged page spoils only its own rows; a codec or key that we lack would fail every page alike.
    if (fault.kind != FaultKind::Damaged) throw;
    work.faults.push_back(std::move(fault));
    return false;
  }
}

void Scanner::consume() {
  const Chunk& chunk = open_->chunk;
  if (checksums_ != nullptr) {
    const PhysicalType type = chunk.type;
    const bool isWord = type == PhysicalType::Int32 || type == PhysicalType::Int64 || type == PhysicalType::Float ||
                        type == PhysicalType::Double;
    (*checksums_)[chunk.id.column].add(decoded_.values, isWord);
  }
  if (open_->matcher == nullptr || !page_.at.rowsKnown) return;
  if (page_.at.rows + decoded_.slots > chunk.numRows) throw pageCountFault(chunk);
  open_->matcher->add(*chunk.column, page_.at.rows, decoded_);
  for (const Predicate& predicate : pruning_.query().condition->predicates) {
    if (predicate.column == chunk.column && enginesMayDifferOnNan(pruning_.file(), chunk, predicate) &&
        containsNan(predicate.order, decoded_.values))
      pruning_.warn(predicate.nanWarning("holds"));
  }
}

void Scanner::recountRows(Work& work) {
  open_->rowCount.complete(work, [this](Work& work, const Page& page) {
    try {
      open_->decoder.decode(work, page, decoded_);
      return decoded_.rows();
    } catch (const Fault&) {
      return PageRows{};
    }
  });
}

void Scanner::walkChunk(Work& work) {
  PageWalker& walker = open_->walker;
  const Chunk& chunk = open_->chunk;
  while (true) {
    if (open_->metDamage && open_->matcher != nullptr) {
      recountRows(work);
      open_->rowCount.correct(walker.state);
    }
    if (!walker.peek(work, page_)) break;
    const bool isData = page_.role == Page::Role::Data;
    const bool isDecoded = isData && decode(work);
    if (isDecoded) consume();
    if (!isData && page_.fault) work.faults.push_back(*page_.fault);
    open_->metDamage |= isData ? !isDecoded : page_.fault != nullptr;
    walker.advance(work, page_, isDecoded ? decoded_.rows().begun : std::nullopt);
    work.checkpoint("Decoding", bytesDone_ + page_.span.end - chunk.span.start, bytesInAll_);
  }
  if (std::optional<Fault> fault = walker.shortfall()) throw *std::move(fault);
  if (walker.state.rowsKnown && walker.state.rows != chunk.numRows) throw pageCountFault(chunk, walker.state.rows);
}

void Scanner::readListedPage(Work& work, const RequestedRange& range) {
  const Chunk& chunk = open_->chunk;
  const PageIndex& index = *pruning_.pageIndexOf(range.chunk);
  open_->walker.state = listedState(chunk, *index.offsets, range.ordinal);
  open_->walker.peek(work, page_);
  if (page_.fault) {
    Fault fault = *page_.fault;
    if (page_.status == Page::Status::Damaged && range.ordinal > 0)
      fault.message += ". The offset is the OffsetIndex's; --prune none tells whether that is what is wrong";
    throw fault;
  }
  // The header comes first, since a page that is longer than listed has not been fetched.
  if (const auto mismatch = mismatchWithIndex(chunk, *index.offsets, page_, rowsOfPage(work, chunk, page_, nullptr))) {
    contradiction_ = ignoredIndexMessage(chunk, page_, *mismatch);
  } else if (decode(work)) {
    contradiction_ = index.contradiction(pruning_.file(), chunk, page_, decoded_);
    if (contradiction_.empty()) consume();
  }
}

void Scanner::finish(const RequestedRange& range) {
  bytesDone_ += range.span.size();
  if (open_->matcher == nullptr) return;
  const auto group = groups_.find(range.chunk.rowGroup);
  if (--group->second.rangesLeft > 0) return;
  onMatches_(group->first, *open_->matcher);
  open_.reset();
  groups_.erase(group);
}

void Scanner::run(Work& work, ReadPlan& plan) {
  const Confinement confinement(work, plan);
  while (next_ < requested_->size()) {
    const RequestedRange& range = (*requested_)[next_];
    open(range.chunk);
    // With this known, a read outside the plan can only come from a page that contradicts the metadata.
    const Span needed = range.span.clippedTo(pruning_.file().dataSpan());
    if (!needed.empty() && !plan.plannedAround(needed.start).value_or(Span{}).contains(needed))
      throwInternal(format("the plan leaves out bytes {} to {}, which the query needs", needed.start, needed.end));
    try {
      if (open_->chunk.fault) throw Fault(*open_->chunk.fault);
      if (range.kind == RequestedRange::Kind::Chunk) walkChunk(work);
      if (range.kind == RequestedRange::Kind::Dictionary) open_->decoder.dictionary(work);
      if (range.kind == RequestedRange::Kind::Page) readListedPage(work, range);
    } catch (const Fault& fault) {
      work.faults.push_back(fault);
    }
    if (!contradiction_.empty()) return;
    finish(range);
    ++next_;
    work.spend(kEffortOfRange);
    work.checkpoint("Decoding", bytesDone_, bytesInAll_);
  }
  open_.reset();
}

}  // namespace underlay
