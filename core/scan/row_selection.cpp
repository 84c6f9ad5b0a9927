// Compiled for speed: it runs for every row.
#include "scan/row_selection.hpp"

#include "json/json.hpp"

namespace underlay {
namespace {

Span windowOf(const File& file, const RowQuery& query) {
  const uint64_t first = std::min(query.offset, file.numRows());
  return {first, first + std::min(query.limit, file.numRows() - first)};
}

/// A few rows cost their own pages and no more. Many rows read ahead, within a budget shared between the columns.
ReadAhead readAheadFor(const File& file, Span rows) {
  constexpr uint64_t kManyRows = 10'000;
  constexpr uint64_t kBudget = 8 << 20;
  const bool readsOn = rows.size() >= kManyRows || rows.size() == file.numRows();
  return {.bodies = true, .bytes = readsOn ? kBudget / std::max<size_t>(file.schema().columns().size(), 4) : 0};
}

}  // namespace

RowSelection::RowSelection(const Work& work, ChunkReaders& readers, RowQuery query)
    : file_(readers.file()),
      assignment_(work.isSubjob() ? std::optional(json::read<RowAssignment>(work.subjobs.assignment)) : std::nullopt),
      window_(assignment_ && !query.condition ? assignment_->rows : windowOf(file_, query)),
      limit_(query.limit),
      matching_(query.condition
                    ? std::make_unique<MatchingRows>(file_, *std::move(query.condition), query.prune,
                                                     assignment_ ? assignment_->rows : Span{0, file_.numRows()})
                    : nullptr),
      passed_(matching_ ? 0 : window_.start),
      next_(passed_),
      reader_(readers, std::move(query.projection),
              matching_ ? ReadAhead{.bodies = true} : readAheadFor(file_, window_), query.prune.pageIndex),
      latestFaults_(reader_.fields().size()) {
  if (!assignment_) return;
  reader_.skipFindingsBefore(assignment_->rows.start);
  if (matching_ && !assignment_->whyPageIndexIsIgnored.empty())
    matching_->pruning().ignorePageIndex(assignment_->whyPageIndexIsIgnored);
}

void RowSelection::run(Work& work, const std::function<void(uint64_t row)>& onRow) {
  if (assignment_) {
    runHere(work, onRow);
    reader_.reportRowGroupsBefore(work, file_.rowGroupOf(assignment_->rows.end - 1) + 1);
    if (matching_) work.subjobs.answer = matching_->pruning().whyPageIndexIsIgnored();
    return;
  }
  // Which matches an offset or a limit leaves depends on all the rows before, so one job must find them in order.
  const bool isDivisible = !matching_ || window_.size() == file_.numRows();
  if (!subjobs_ && isDivisible && work.subjobs.lookahead > 0)
    subjobs_.emplace(work, file_, window_, reader_.columns(), matching_.get());
  if (subjobs_ && subjobs_->areWorthwhile(work)) {
    subjobs_->run(work);
    reader_.skipFindingsBefore(window_.end);
    passed_ = window_.end;
  } else {
    runHere(work, onRow);
  }
  if (passed_ - std::min(passed_, window_.start) < limit_) reader_.reportFindingsToEnd(work);
}

void RowSelection::runHere(Work& work, const std::function<void(uint64_t row)>& onRow) {
  while (passed_ < window_.end) {
    if (matching_) next_ = matching_->from(work, next_).value_or(file_.numRows());
    if (next_ == file_.numRows()) break;
    if (passed_ >= window_.start) {
      reader_.load(work, next_);
      reader_.reportFindings(work);
      if (restOfGroupIsLost()) {
        skipRestOfGroup(work);
        continue;
      }
      onRow(next_);
    }
    ++next_;
    ++passed_;
    work.checkpoint("Decoding rows", matching_ ? next_ : next_ - window_.start,
                    matching_ ? file_.numRows() : window_.size());
  }
}

/// Whether no chosen column has pages left. A damaged row count may claim any number of such rows.
bool RowSelection::restOfGroupIsLost() {
  const auto isLost = [](const ColumnCursor& cursor) {
    const Chunk& chunk = cursor.reader().chunk();
    return chunk.fault || (cursor.fault() != nullptr && cursor.fault()->path == chunk.path());
  };
  return !reader_.cursors().empty() && std::ranges::all_of(reader_.cursors(), isLost);
}

void RowSelection::skipRestOfGroup(Work& work) {
  for (size_t field = 0; field < reader_.fields().size(); ++field)
    report(work, field, *reader_.cursors()[reader_.fields()[field].firstCursor].fault());
  const RowGroup& group = file_.rowGroups()[file_.rowGroupOf(next_)];
  next_ = group.firstRow + group.numRows;
  if (!matching_) passed_ = next_;
}

void RowSelection::report(Work& work, size_t field, const Fault& fault) {
  std::string identity = identityOf(fault);
  if (identity != latestFaults_[field]) work.faults.push_back(fault);
  latestFaults_[field] = std::move(identity);
}

}  // namespace underlay
