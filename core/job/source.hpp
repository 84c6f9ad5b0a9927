#pragma once

#include <cstdint>

namespace underlay {

/// Names one of an engine's files. Ids start at 1 and are never used again.
using FileId = uint32_t;
inline constexpr FileId kNoFile = 0;

/// A file as the host describes it. Its bytes are reached through a job's Work.
struct Source {
  FileId id = kNoFile;
  uint64_t size = 0;
  /// Requests are slow, so fewer and larger ones are made, and more of what they bring is kept.
  bool remote = false;
};

}  // namespace underlay
