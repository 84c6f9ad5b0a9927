#include "analysis/check/file_check.hpp"

#include "format/statistics.hpp"
#include "json/json.hpp"
#include "values/order.hpp"

namespace underlay::check {
namespace {

/// Checking a value takes about as long as decoding this many stored bytes.
constexpr double kWeightOfValue = 2;

/// A Finding without its pointers.
struct SentFinding {
  Fault fault;
  Subject subject;
  uint64_t more = 0;
  std::optional<WriterBug> cause;
};

struct CheckAnswer {
  std::vector<SentFinding> findings;
  std::vector<Fault> unread;
  Coverage coverage;
  std::vector<Property> properties;
};

Subjobs divideRowGroups(const Work& work, const File& file) {
  const double weightOfRow =
      static_cast<double>(file.dataSpan().size()) / std::max(static_cast<double>(file.numRows()), 1.0) +
      kWeightOfValue * static_cast<double>(file.schema().columns().size());
  Subjobs subjobs;
  for (const RowGroup& group : file.rowGroups())
    subjobs.add(work, static_cast<uint64_t>(std::min(weightOfRow * static_cast<double>(group.numRows), 0x1p53)));
  return subjobs;
}

}  // namespace

FileCheck::FileCheck(ChunkReaders& readers, Findings& findings, bool footerOnly)
    : readers_(readers),
      file_(readers.file()),
      findings_(findings),
      footerOnly_(footerOnly),
      footer_(file_, findings, footerOnly),
      endGroup_(file_.rowGroups().size()),
      unlisted_(file_.unlistedPages()),
      unlistedWalker_(file_, unlisted_, ReadAhead::wholeFile()) {
  coverage_.footer = file_.readable();
  for (const RowGroup& group : file_.rowGroups()) coverage_.chunks += group.chunkCount;
}

bool FileCheck::step(Work& work) {
  const bool goesOn = stepThroughFile(work);
  hasStepped_ = true;
  return goesOn;
}

bool FileCheck::stepThroughFile(Work& work) {
  if (!footerDone_) {
    footerDone_ = !footer_.step(work);
    return true;
  }
  if (footerOnly_) return false;
  if (file_.readable()) {
    if (!subjobs_) subjobs_ = divideRowGroups(work, file_);
    const bool isDivided = subjobs_->areWorthwhile(work, file_.trailer().footer.size());
    return isDivided ? stepThroughSubjobs(work) : stepThroughRowGroups(work);
  }
  // Encrypted pages have no header to be read without the footer.
  return file_.hasUnlistedPages() && !file_.trailer().footerIsEncrypted && stepThroughUnlistedPages(work);
}

void FileCheck::checkpoint(Work& work) {
  // To pause before a step is finished would let go of the bytes that were fetched for it.
  if (!std::exchange(hasStepped_, false)) return;
  if (!footerDone_) return work.checkpoint("Checking the footer", footer_.rowGroup(), file_.rowGroups().size());
  // Waiting for a subjob is a pause too, and tells the progress.
  if (subjobs_ && subjobs_->areWorthwhile(work, file_.trailer().footer.size())) return;
  work.checkpoint("Checking pages", bytesDone_ + (group_ ? group_->bytesDone() : 0), file_.dataSpan().size());
}

bool FileCheck::stepThroughRowGroups(Work& work) {
  if (!group_) {
    if (nextGroup_ == endGroup_) return false;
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

bool FileCheck::stepThroughSubjobs(Work& work) {
  const std::optional<std::string> text = subjobs_->next(work, "Checking pages", json::write<Span>);
  if (!text) return false;
  CheckAnswer answer = json::read<CheckAnswer>(*text);
  for (auto& [fault, subject, more, cause] : answer.findings) {
    const Rule* rule = &ruleOf(fault.code);
    findings_.add({rule, std::move(fault), subject, more, cause ? file_.writer().bug(*cause) : nullptr});
  }
  for (Property& property : answer.properties) findings_.note(std::move(property));
  for (Fault& fault : answer.unread) findings_.report(std::move(fault));
  for (const auto count :
       {&Coverage::decodedChunks, &Coverage::pages, &Coverage::pagesWithChecksum, &Coverage::authenticatedPages,
        &Coverage::statistics, &Coverage::pageIndexes, &Coverage::bloomFilters, &Coverage::unorderedStatistics})
    coverage_.*count += answer.coverage.*count;
  return true;
}

void FileCheck::runSubjob(Work& work) {
  const Span rowGroups = json::read<Span>(work.subjobs.assignment);
  nextGroup_ = std::max(nextGroup_, static_cast<uint32_t>(rowGroups.start));
  endGroup_ = static_cast<size_t>(rowGroups.end);
  const uint64_t bytes = file_.dataSpan().size() / file_.rowGroups().size() * rowGroups.size();
  while (stepThroughRowGroups(work))
    work.checkpoint("Checking pages", bytesDone_ + (group_ ? group_->bytesDone() : 0), bytes);
  findings_.finish();
  CheckAnswer answer{.unread = findings_.unread, .coverage = coverage_, .properties = findings_.properties};
  for (Finding& finding : findings_.ready) {
    answer.findings.push_back({std::move(finding.fault), finding.subject, finding.more});
    if (finding.cause != nullptr) answer.findings.back().cause = finding.cause->id;
  }
  work.subjobs.answer = json::write(answer);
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
