#pragma once

#include "analysis/check/footer_check.hpp"
#include "analysis/check/row_group_check.hpp"

namespace underlay::check {

/// The whole check: the footer, then every page unless `footerOnly`.
class FileCheck {
 public:
  FileCheck(ChunkReaders& readers, Findings& findings, bool footerOnly);
  FileCheck(const FileCheck&) = delete;
  FileCheck& operator=(const FileCheck&) = delete;

  /// Does a little of the work, and is false when there is no more. It may throw Missing or Pause.
  bool step();
  /// Pauses if it is time to. Call it between steps.
  void checkpoint() const;

 private:
  bool stepThroughRowGroups();
  /// With no schema to decode by, checksums are all that can be tested.
  bool stepThroughUnlistedPages();

  ChunkReaders& readers_;
  const File& file_;
  Findings& findings_;
  bool footerOnly_;
  FooterCheck footer_;
  bool footerDone_ = false;
  DecodedPage decoded_;
  uint32_t nextGroup_ = 0;
  std::optional<RowGroupCheck> group_;
  uint64_t bytesDone_ = 0;
  Chunk unlisted_;
  PageWalker unlistedWalker_;
};

}  // namespace underlay::check
