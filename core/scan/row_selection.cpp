#include "scan/row_selection.hpp"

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

RowSelection::RowSelection(ChunkReaders& readers, RowQuery query)
    : file_(readers.file()),
      window_(windowOf(file_, query)),
      limit_(query.limit),
      matching_(query.condition ? std::make_unique<MatchingRows>(file_, *std::move(query.condition), query.prune)
                                : nullptr),
      passed_(matching_ ? 0 : window_.start),
      next_(passed_),
      reader_(readers, query.nodes, matching_ ? ReadAhead{.bodies = true} : readAheadFor(file_, window_),
              query.prune.pageIndex),
      latestFaults_(reader_.fields().size()) {}

void RowSelection::run(Work& work, const std::function<void(uint64_t row)>& onRow) {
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
  if (passed_ - std::min(passed_, window_.start) < limit_) reader_.reportFindingsToEnd(work);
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
