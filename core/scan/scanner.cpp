#include "scan/scanner.hpp"

#include "text/format.hpp"

namespace underlay {
namespace {

constexpr uint64_t kEffortOfRange = 1024;

/// Holds a job to a plan until the scope ends, however it ends.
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
    if (condition && condition->usesColumn(range.chunk.column)) ++groups_[range.chunk.rowGroup].wantsLeft;
  }
}

void Scanner::open(ChunkId id) {
  if (open_ && open_->chunk.id == id) return;
  open_.emplace(pruning_.file(), id);
  const std::optional<Condition>& condition = pruning_.query().condition;
  if (!condition || !condition->usesColumn(id.column)) return;
  std::optional<RowMatcher>& matcher = groups_[id.rowGroup].matcher;
  if (!matcher) matcher.emplace(*condition);
  open_->matcher = &*matcher;
}

void Scanner::consume(Work& work) {
  const Chunk& chunk = open_->chunk;
  try {
    open_->decoder.decode(page_, decoded_);
  } catch (Fault& fault) {
    // A page that cannot be had spoils only its own rows; a codec or key that we lack would fail every page alike.
    if (fault.kind != FaultKind::Damaged) throw;
    return work.faults.push_back(std::move(fault));
  }
  if (checksums_ != nullptr) {
    const PhysicalType type = chunk.type;
    const bool isWord = type == PhysicalType::Int32 || type == PhysicalType::Int64 || type == PhysicalType::Float ||
                        type == PhysicalType::Double;
    (*checksums_)[chunk.id.column].add(decoded_.values, isWord);
  }
  if (open_->matcher == nullptr || !page_.at.rowsKnown) return;
  if (page_.at.rows + decoded_.slots > chunk.numRows) {
    throw Fault{FaultKind::Damaged, "row-count-mismatch",
                format("{}: its pages hold more than the row group's {}", chunk.name(), plural(chunk.numRows, "row")),
                page_.span, page_.path(chunk)};
  }
  open_->matcher->add(*chunk.column, page_.at.rows, decoded_);
  for (const Predicate& predicate : pruning_.query().condition->predicates) {
    if (predicate.nanOrderMatters && predicate.column == chunk.column && containsNan(predicate.order, decoded_.values))
      pruning_.warn(predicate.nanWarning("holds"));
  }
}

void Scanner::walkChunk(Work& work) {
  PageWalker& walker = open_->walker;
  const Chunk& chunk = open_->chunk;
  while (walker.peek(page_)) {
    if (page_.role == Page::Role::Data) {
      consume(work);
    } else if (page_.fault) {
      work.faults.push_back(*page_.fault);
    }
    walker.advance(page_);
    work.checkpoint("Decoding", bytesDone_ + page_.span.end - chunk.span.start, bytesInAll_);
  }
  if (std::optional<Fault> fault = walker.shortfall()) throw *std::move(fault);
  if (chunk.column->maxRepetition == 0 && walker.state.rowsKnown && walker.state.rows != chunk.numRows) {
    throw Fault{FaultKind::Damaged, "row-count-mismatch",
                format("{}: its pages hold {}, but the row group has {}", chunk.name(),
                       plural(walker.state.rows, "row"), grouped(chunk.numRows)),
                chunk.span, chunk.path()};
  }
}

void Scanner::readListedPage(const RequestedRange& range, Work& work) {
  const Chunk& chunk = open_->chunk;
  const OffsetIndex& index = *pruning_.offsetsOf(range.chunk);
  const Span rows = index.rowsOf(range.ordinal, chunk);
  const uint32_t position = range.ordinal + (index.pages[0].span.start > chunk.span.start ? 1 : 0);
  open_->walker.state = {range.span.start, position, range.ordinal, 0, rows.start, false, true};
  open_->walker.peek(page_);
  if (page_.fault) throw Fault(*page_.fault);
  if (page_.role != Page::Role::Data || page_.span != range.span ||
      page_.rowsByHeader(chunk).value_or(rows.size()) != rows.size()) {
    throw Fault{FaultKind::Damaged, "bad-offset-index",
                format("{}: page {} is not what the OffsetIndex says; read without the page index to get its rows",
                       chunk.name(), range.ordinal),
                range.span, paths::offsetIndex(chunk.id)};
  }
  consume(work);
}

void Scanner::finish(const RequestedRange& range) {
  bytesDone_ += range.span.size();
  if (open_->matcher == nullptr) return;
  const auto group = groups_.find(range.chunk.rowGroup);
  if (--group->second.wantsLeft > 0) return;
  onMatches_(group->first, *open_->matcher);
  open_.reset();
  groups_.erase(group);
}

void Scanner::run(ReadPlan& plan) {
  ByteCache& source = pruning_.file().source();
  Work& work = source.work();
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
      if (range.kind == RequestedRange::Kind::Dictionary) open_->decoder.dictionary();
      if (range.kind == RequestedRange::Kind::Page) readListedPage(range, work);
    } catch (const Fault& fault) {
      work.faults.push_back(fault);
    }
    finish(range);
    ++next_;
    work.spend(kEffortOfRange);
    work.checkpoint("Decoding", bytesDone_, bytesInAll_);
  }
  open_.reset();
}

}  // namespace underlay
