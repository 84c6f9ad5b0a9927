#include "analysis/check/row_group_check.hpp"

#include <utility>

#include "bytes/utf8.hpp"
#include "text/format.hpp"

namespace underlay::check {
namespace {

constexpr uint64_t kEffortOfNewCheck = 2048;
constexpr uint64_t kMaxIndexBytesAtOnce = 32 << 20;

}  // namespace

RowGroupCheck::RowGroupCheck(ChunkReaders& readers, uint32_t rowGroup, Findings& findings, DecodedPage& decoded)
    : readers_(readers),
      file_(readers.file()),
      rowGroup_(rowGroup),
      group_(file_.rowGroups()[rowGroup]),
      findings_(findings),
      decoded_(decoded),
      outcomes_(std::min<size_t>(group_.chunkCount, file_.schema().columns().size())) {
  std::vector<bool> isKey(outcomes_.size());
  for (const SortingColumn& key : group_.sortingColumns) {
    const auto column = static_cast<uint32_t>(key.column);
    if (column >= isKey.size() || isKey[column]) break;
    isKey[column] = true;
    order_.push_back(column);
  }
  keys_ = order_.size();
  for (uint32_t column = 0; column < isKey.size(); ++column) {
    if (!isKey[column]) order_.push_back(column);
  }
}

bool RowGroupCheck::step(Work& work) {
  if (chunk_) {
    if (chunk_->step(work)) return true;
    outcomes_[order_[next_++]] = chunk_->outcome();
    bytesDone_ += chunk_->bytesDone();
    chunk_.reset();
  } else if (next_ < order_.size()) {
    if (file_.source().remote && !std::exchange(indexesFetched_, true)) fetchIndexes(work);
    beginChunk(work);
  } else if (!std::exchange(compared_, true)) {
    const uint64_t errors = findings_.count(Severity::Error);
    compareNeighbours();
    if (findings_.count(Severity::Error) == errors) beginVariants();
  } else {
    return variants_ && variants_->step(work);
  }
  return true;
}

/// In one round, rather than in three for each chunk.
void RowGroupCheck::fetchIndexes(Work& work) {
  MissingRangeCollector ranges;
  uint64_t total = 0;
  for (const uint32_t column : order_) {
    const Chunk chunk = file_.chunk({rowGroup_, column});
    const uint64_t bloom = chunk.bloomOffset.value_or(0);
    for (const Span span : {chunk.offsetIndex.value_or(Span{}), chunk.columnIndex.value_or(Span{}),
                            Span{bloom, bloom + chunk.bloomLength.value_or(0)}}) {
      if (chunk.fault || !file_.dataSpan().contains(span) || total + span.size() > kMaxIndexBytesAtOnce) continue;
      total += span.size();
      ranges.attempt([&] {
        work.require(file_.source(), span, Phase::Index, format("the indexes and filters of row group {}", rowGroup_));
      });
    }
  }
  ranges.finish();
}

void RowGroupCheck::beginChunk(Work& work) {
  work.spend(kEffortOfNewCheck);
  Chunk chunk = file_.chunk({rowGroup_, order_[next_]});
  if (chunk.fault) {
    sort_.giveUp();
    ++next_;
    return;
  }
  const bool isKey = next_ < keys_ && sort_.beginKey(group_.sortingColumns[next_], *chunk.column, next_ + 1 == keys_);
  chunk_.emplace(file_, std::move(chunk), findings_, decoded_, isKey ? &sort_ : nullptr);
}

void RowGroupCheck::compareNeighbours() {
  for (uint32_t column = 0; column + 1 < outcomes_.size(); ++column) {
    const ChunkOutcome& left = outcomes_[column];
    const ChunkOutcome& right = outcomes_[column + 1];
    if (!left.decoded || !right.decoded || left.shapes[1] == right.shapes[0]) continue;
    const Chunk chunk = file_.chunk({rowGroup_, column + 1});
    findings_.subject = Subject::of(chunk);
    findings_.report("levels-disagree",
                     format("{}: its levels give {} other nulls or lists than those of {} do", chunk.name(),
                            shortened(groupSharedWithNext(file_.schema(), column)->dottedName(), 100),
                            shortened(file_.schema().column(column).dottedName(), 100)),
                     chunk.path(), right.extent.span);
  }
}

void RowGroupCheck::beginVariants() {
  std::vector<const SchemaNode*> variants;
  for (const SchemaNode& node : file_.schema().nodes()) {
    if (node.logical.kind != Logical::Variant || node.parent == nullptr || node.isLeaf() ||
        node.firstColumn + node.columnCount > outcomes_.size())
      continue;
    const auto columns = std::span(outcomes_).subspan(node.firstColumn, node.columnCount);
    if (!columns.empty() && std::ranges::all_of(columns, &ChunkOutcome::decoded)) variants.push_back(&node);
  }
  if (!variants.empty()) variants_.emplace(readers_, rowGroup_, variants, findings_);
}

}  // namespace underlay::check
