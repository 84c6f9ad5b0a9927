#pragma once

#include "format/file.hpp"
#include "prune/requested_range.hpp"
#include "simulate/reasons.hpp"

namespace underlay {

/// What any range of a file holds, by the footer alone. It names requests that no plan of ours made.
class FileContents {
 public:
  /// `file` must outlive it.
  explicit FileContents(const File& file) : file_(file) {}

  /// Comes first. Throws Pause, and carries on where it stopped.
  void load(Work& work);
  Reason describe(Work& work, Span span) const;
  bool hasData(Span span) const;
  bool hasIndexes(Span span) const;
  /// Whether a read that ends here has taken only the beginning of a chunk.
  bool cutsChunk(uint64_t end) const;

 private:
  std::span<const RequestedRange> partsIn(Span span) const [[clang::lifetimebound]];

  const File& file_;
  /// Once loaded, they are in order and do not overlap.
  std::vector<RequestedRange> parts_;
  uint32_t nextRowGroup_ = 0;
  bool isLoaded_ = false;
};

}  // namespace underlay
