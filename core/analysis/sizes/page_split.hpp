#pragma once

#include "analysis/sizes/footer_totals.hpp"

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

}  // namespace underlay
