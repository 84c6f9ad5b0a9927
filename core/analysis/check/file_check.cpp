#include "analysis/check/file_check.hpp"

namespace underlay::check {

FileCheck::FileCheck(ChunkReaders& readers, Findings& findings, bool footerOnly)
    : readers_(readers),
      file_(readers.file()),
      findings_(findings),
      footerOnly_(footerOnly),
      footer_(file_, findings, footerOnly),
      unlisted_(file_.unlistedPages()),
      unlistedWalker_(file_, unlisted_, ReadAhead::wholeFile()) {}

bool FileCheck::step() {
  if (!footerDone_) {
    footerDone_ = !footer_.step();
    return true;
  }
  if (footerOnly_) return false;
  if (file_.readable()) return stepThroughRowGroups();
  // Encrypted pages have no header to be read without the footer.
  return file_.hasUnlistedPages() && !file_.trailer().footerIsEncrypted && stepThroughUnlistedPages();
}

void FileCheck::checkpoint() const {
  Work& work = file_.source().work();
  if (!footerDone_) return work.checkpoint("Checking the footer", footer_.rowGroup(), file_.rowGroups().size());
  work.checkpoint("Checking pages", bytesDone_ + (group_ ? group_->bytesDone() : 0), file_.dataSpan().size());
}

bool FileCheck::stepThroughRowGroups() {
  if (!group_) {
    if (nextGroup_ == file_.rowGroups().size()) return false;
    group_.emplace(readers_, nextGroup_++, findings_, decoded_);
  }
  if (!group_->step()) {
    bytesDone_ += group_->bytesDone();
    group_.reset();
  }
  return true;
}

bool FileCheck::stepThroughUnlistedPages() {
  Page page;
  if (!unlistedWalker_.peek(page)) return false;
  std::optional<Fault> mismatch = PageDecoder(file_, unlisted_, unlistedWalker_).verifyChecksum(page);
  unlistedWalker_.advance(page);
  bytesDone_ = page.span.end;
  findings_.subject = {};
  if (mismatch) findings_.report(*std::move(mismatch));
  return true;
}

}  // namespace underlay::check
