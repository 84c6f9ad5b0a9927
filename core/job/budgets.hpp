#pragma once

#include <cstdint>

namespace underlay {

/// What an engine may keep for all its files together, and how long a step may take. What a running job uses is kept
/// regardless, so every job also finishes with budgets of zero.
struct Budgets {
  /// Bytes of files that no job is using.
  uint64_t cachedBytes = 128 << 20;
  /// How many of those may be of local files. Reading one again is cheaper than touching new memory.
  uint64_t cachedLocalBytes = 16 << 20;
  /// Decoded pages and dictionaries.
  uint64_t decodedBytes = 96 << 20;
  /// A job pauses at the first checkpoint after this much effort; see Work::spend.
  uint64_t stepEffort = 8 << 20;
  /// A subjob is about this much work, and a job of less than four is not divided; see Subjobs.
  uint64_t subjobWeight = 8 << 20;
};

}  // namespace underlay
