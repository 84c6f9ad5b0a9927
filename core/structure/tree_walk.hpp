#pragma once

#include <set>

#include "structure/tree.hpp"

namespace underlay {

/// Passes on each fault met in the tree once: damage as a fault, and what we merely cannot open as a warning.
class FaultReporter {
 public:
  /// The file's own fault is left out, since the host got it from opening the file.
  explicit FaultReporter(const File& file);

  void report(Work& work, const Node& node);

 private:
  void report(Work& work, const Fault& fault);

  std::set<std::string> seen_;
};

/// Visits a node's descendants depth first, in byte order, and reports the faults among them.
class TreeWalk {
 public:
  struct Options {
    /// How many levels below the first node to visit.
    uint32_t depth = UINT32_MAX;
    /// Stay out of decompressed and decrypted bytes.
    bool fileSpaceOnly = false;
  };

  /// It starts at the last node of the chain.
  TreeWalk(const File& file, Chain start, Options options);

  const Node& node() const [[clang::lifetimebound]] { return *chain_.back(); }
  size_t depth() const { return chain_.size() - 1; }
  /// What the whole walk reads, if that is known. Call it before the first next().
  std::optional<Work::Cost> cost() const;
  /// Moves to the next node, and is false when there is none. After Missing or Pause it can be called again.
  bool next(Work& work);
  /// Pauses if it is time to.
  void checkpoint(Work& work) const { work.checkpoint("Listing nodes", offsetReached_, fileSize_); }

 private:
  Chain chain_;
  size_t startSize_;
  Options options_;
  uint64_t fileSize_;
  uint64_t nextChild_ = 0;
  uint64_t offsetReached_ = 0;
  FaultReporter reporter_;
};

}  // namespace underlay
