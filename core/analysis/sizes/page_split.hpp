#pragma once

#include "analysis/sizes/footer_totals.hpp"
#include "job/subjobs.hpp"

namespace underlay {

/// Walks every page, to divide the chunks into headers, levels and values. It decodes no value, and decompresses a body
/// only where the levels' length is stored inside it.
class PageSplit {
 public:
  /// Resumes after a Missing or a Pause. `totals` is complete.
  void complete(Work& work, const File& file, Layout& layout, const FooterTotals& totals);

  bool isComplete() const { return complete_; }
  const Sizes& sizes() const [[clang::lifetimebound]] { return sizes_; }
  /// The first few pages that could not be divided. Their bytes are counted all the same.
  const std::vector<Fault>& faults() const [[clang::lifetimebound]] { return faults_; }

 private:
  friend class PageSplitSubjobs;

  /// Those from `nextRegion_` to `end`.
  void splitRegions(Work& work, const File& file, const std::vector<Region>& regions, size_t end);
  void walk(Work& work, const File& file, Span region);
  void addPage(Work& work, const Page& page, Span kept);
  /// The bytes of levels at the start of a version 1 body, once it is expanded; nothing if it cannot be.
  std::optional<uint64_t> measureLevels(Work& work, const Page& page);
  void note(const Fault& fault);

  bool begun_ = false;
  bool complete_ = false;
  size_t nextRegion_ = 0;
  Chunk chunk_;
  std::optional<PageWalker> walker_;
  Buffer expanded_;
  Sizes sizes_;
  std::vector<Fault> faults_;
};

/// One job's way to complete a PageSplit by workers. The split itself is shared between jobs, and outlives them.
class PageSplitSubjobs {
 public:
  /// Leaves `split` as it is if the file is too small for this. Throws Wait until all have answered.
  void complete(Work& work, const File& file, Layout& layout, const FooterTotals& totals, PageSplit& split);
  /// In a subjob: splits the regions that are assigned to it, and answers.
  void runSubjob(Work& work, const File& file, Layout& layout);

 private:
  std::optional<Subjobs> subjobs_;
  PageSplit own_;
};

}  // namespace underlay
