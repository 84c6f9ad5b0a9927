#include "analysis/check/row_group_check.hpp"

#include <utility>

#include "bytes/text.hpp"

namespace underlay::check {
namespace {

constexpr uint64_t kEffortOfNewCheck = 2048;
constexpr uint64_t kEffortOfRow = 256;
constexpr uint64_t kMostIndexBytesAtOnce = 32 << 20;

bool hasInnerFormat(const SchemaNode& node) {
  if (node.isLeaf()) return node.meaning() == Logical::Geometry || node.meaning() == Logical::Geography;
  return node.logical.kind == Logical::Variant ||
         std::ranges::any_of(node.children, [](auto* child) { return hasInnerFormat(*child); });
}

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

bool RowGroupCheck::step() {
  if (chunk_) {
    if (chunk_->step()) return true;
    outcomes_[order_[next_++]] = chunk_->outcome();
    bytesDone_ += chunk_->bytesDone();
    chunk_.reset();
  } else if (next_ < order_.size()) {
    if (file_.source().remote() && !std::exchange(indexesFetched_, true)) fetchIndexes();
    beginChunk();
  } else if (!std::exchange(compared_, true)) {
    const uint64_t errors = findings_.count(Severity::Error);
    compareNeighbours();
    if (findings_.count(Severity::Error) == errors) beginRows();
  } else if (rows_ && nextRow_ < group_.numRows) {
    checkRow();
  } else {
    return false;
  }
  return true;
}

/// In one round, rather than in three for each chunk.
void RowGroupCheck::fetchIndexes() {
  NeedsGatherer needs;
  uint64_t total = 0;
  for (const uint32_t column : order_) {
    const Chunk chunk = file_.chunk({rowGroup_, column});
    const uint64_t bloom = chunk.bloomOffset.value_or(0);
    for (const Span span : {chunk.offsetIndex.value_or(Span{}), chunk.columnIndex.value_or(Span{}),
                            Span{bloom, bloom + chunk.bloomLength.value_or(0)}}) {
      if (chunk.fault || !file_.dataSpan().contains(span) || total + span.size() > kMostIndexBytesAtOnce) continue;
      total += span.size();
      needs.attempt([&] {
        file_.source().require(span, Phase::Index, text("the indexes and filters of row group {}", rowGroup_));
      });
    }
  }
  needs.finish();
}

void RowGroupCheck::beginChunk() {
  file_.source().work().spend(kEffortOfNewCheck);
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
                     text("{}: its levels give {} other nulls or lists than those of {} do", chunk.name(),
                          shortened(groupSharedWithNext(file_.schema(), column)->dottedName(), 100),
                          shortened(file_.schema().column(column).dottedName(), 100)),
                     chunk.path(), right.extent.span);
  }
}

void RowGroupCheck::beginRows() {
  std::vector<const SchemaNode*> fields;
  for (const SchemaNode* field : file_.schema().fields()) {
    if (field->firstColumn + field->columnCount > outcomes_.size()) break;
    const auto columns = std::span(outcomes_).subspan(field->firstColumn, field->columnCount);
    if (!columns.empty() && hasInnerFormat(*field) && std::ranges::all_of(columns, &ChunkOutcome::decoded))
      fields.push_back(field);
  }
  if (!fields.empty()) rows_.emplace(readers_, fields, ReadAhead{.bodies = true, .bytes = 1 << 20});
}

void RowGroupCheck::checkRow() {
  const uint64_t row = group_.firstRow + nextRow_;
  rows_->load(row);
  ++nextRow_;
  for (const RowShape& field : rows_->fields()) {
    json_.clear();
    if (std::optional<Fault> fault = rows_->appendJson(field, json_)) {
      findings_.subject = {rowGroup_, field.node->firstColumn, Span{row, row + 1}};
      findings_.report(*std::move(fault));
    }
    file_.source().work().spend(kEffortOfRow + json_.size());
  }
}

}  // namespace underlay::check
