#include "analysis/check/file_check.hpp"

#include "format/statistics.hpp"
#include "values/order.hpp"

namespace underlay::check {

FileCheck::FileCheck(ChunkReaders& readers, Findings& findings, bool footerOnly)
    : readers_(readers),
      file_(readers.file()),
      findings_(findings),
      footerOnly_(footerOnly),
      footer_(file_, findings, footerOnly),
      unlisted_(file_.unlistedPages()),
      unlistedWalker_(file_, unlisted_, ReadAhead::wholeFile()) {
  coverage_.footer = file_.readable();
  for (const RowGroup& group : file_.rowGroups()) coverage_.chunks += group.chunkCount;
}

bool FileCheck::step(Work& work) {
  if (!footerDone_) {
    footerDone_ = !footer_.step(work);
    return true;
  }
  if (footerOnly_) return false;
  if (file_.readable()) return stepThroughRowGroups(work);
  // Encrypted pages have no header to be read without the footer.
  return file_.hasUnlistedPages() && !file_.trailer().footerIsEncrypted && stepThroughUnlistedPages(work);
}

void FileCheck::checkpoint(Work& work) const {
  if (!footerDone_) return work.checkpoint("Checking the footer", footer_.rowGroup(), file_.rowGroups().size());
  work.checkpoint("Checking pages", bytesDone_ + (group_ ? group_->bytesDone() : 0), file_.dataSpan().size());
}

bool FileCheck::stepThroughRowGroups(Work& work) {
  if (!group_) {
    if (nextGroup_ == file_.rowGroups().size()) return false;
    group_.emplace(readers_, nextGroup_++, findings_, decoded_);
  }
  if (!group_->step(work)) {
    bytesDone_ += group_->bytesDone();
    uint32_t column = 0;
    for (const ChunkOutcome& outcome : group_->outcomes()) addToCoverage({nextGroup_ - 1, column++}, outcome);
    group_.reset();
  }
  return true;
}

void FileCheck::addToCoverage(ChunkId id, const ChunkOutcome& outcome) {
  const ChunkExtent& extent = outcome.extent;
  coverage_.pages += extent.pages;
  coverage_.pagesWithChecksum += extent.pagesWithChecksum;
  if (!outcome.decoded) return;
  const Chunk chunk = file_.chunk(id);
  ++coverage_.decodedChunks;
  if (chunk.encrypted() && file_.encryption() && !file_.encryption()->pagesUseCtr())
    coverage_.authenticatedPages += extent.pages - extent.pagesWithChecksum;
  if (chunk.columnIndex || chunk.offsetIndex) ++coverage_.pageIndexes;
  if (chunk.bloomOffset) ++coverage_.bloomFilters;
  if (chunk.statistics.empty()) return;
  ++coverage_.statistics;
  const Statistics stated = readStatistics(chunk.statistics);
  if (orderOf(*chunk.column) == Order::None && (stated.min || stated.oldMin)) ++coverage_.unorderedStatistics;
}

bool FileCheck::stepThroughUnlistedPages(Work& work) {
  Page page;
  if (!unlistedWalker_.peek(work, page)) return false;
  std::optional<Fault> mismatch = PageDecoder(file_, unlisted_, unlistedWalker_).verifyChecksum(work, page);
  unlistedWalker_.advance(work, page);
  bytesDone_ = page.span.end;
  if (page.sound()) ++coverage_.pages;
  if (page.sound() && page.header.crc) ++coverage_.pagesWithChecksum;
  findings_.subject = {};
  if (mismatch) findings_.report(*std::move(mismatch));
  return true;
}

}  // namespace underlay::check
