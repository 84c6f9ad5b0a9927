#pragma once

#include "analysis/check/footer_check.hpp"
#include "analysis/check/row_group_check.hpp"
#include "job/subjobs.hpp"

namespace underlay::check {

/// How much of a file the check has covered, so that a clean result can say what it rests on.
struct Coverage {
  bool footer = false;
  /// The column chunks that the footer lists, and those of which every page was decoded.
  uint64_t chunks = 0;
  uint64_t decodedChunks = 0;
  /// The pages whose headers were read. A changed byte is sure to be noticed only in the two kinds after.
  uint64_t pages = 0;
  uint64_t pagesWithChecksum = 0;
  /// Encrypted with AES-GCM, whose tag serves as a checksum, and without a CRC-32.
  uint64_t authenticatedPages = 0;
  /// The decoded chunks that have each of these to compare with their values.
  uint64_t statistics = 0;
  uint64_t pageIndexes = 0;
  uint64_t bloomFilters = 0;
  /// Those with statistics but of a type that has no sort order, so that only their counts can be compared.
  uint64_t unorderedStatistics = 0;
};

/// The whole check: the footer, then every page unless `footerOnly`.
class FileCheck {
 public:
  FileCheck(ChunkReaders& readers, Findings& findings, bool footerOnly);
  FileCheck(const FileCheck&) = delete;
  FileCheck& operator=(const FileCheck&) = delete;

  /// Does a little of the work, and is false when there is no more. It may throw Missing or Pause.
  bool step(Work& work);
  /// Pauses if it is time to. Call it between steps.
  void checkpoint(Work& work);
  /// In place of the two above, in a subjob: it checks the row groups that are assigned to it, and answers.
  void runSubjob(Work& work);
  const Coverage& coverage() const [[clang::lifetimebound]] { return coverage_; }

 private:
  bool stepThroughFile(Work& work);
  bool stepThroughRowGroups(Work& work);
  bool stepThroughSubjobs(Work& work);
  void addToCoverage(ChunkId id, const ChunkOutcome& outcome);
  /// With no schema to decode by, checksums are all that can be tested.
  bool stepThroughUnlistedPages(Work& work);

  ChunkReaders& readers_;
  const File& file_;
  Findings& findings_;
  bool footerOnly_;
  Coverage coverage_;
  FooterCheck footer_;
  bool footerDone_ = false;
  bool hasStepped_ = false;
  DecodedPage decoded_;
  uint32_t nextGroup_ = 0;
  size_t endGroup_;
  std::optional<Subjobs> subjobs_;
  std::optional<RowGroupCheck> group_;
  uint64_t bytesDone_ = 0;
  Chunk unlisted_;
  PageWalker unlistedWalker_;
};

}  // namespace underlay::check
