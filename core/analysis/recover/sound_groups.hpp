#pragma once

#include "analysis/check/row_group_check.hpp"
#include "analysis/recover/new_file.hpp"

namespace underlay::recover {

/// Recovery by the file's own footer: it keeps the row groups in which `check` can read every value.
class SoundGroups {
 public:
  explicit SoundGroups(ChunkReaders& readers) : out(readers.file()), readers_(readers), file_(readers.file()) {}

  /// Call it until it returns: it may throw Missing or Pause.
  void run();

  NewFile out;

 private:
  void settle();
  /// Why a chunk cannot be kept, beyond what the check has reported; empty when it can.
  std::string objection(const Chunk& chunk, const check::ChunkOutcome& outcome) const;
  void conclude();

  ChunkReaders& readers_;
  const File& file_;
  check::Findings findings_{0};
  DecodedPage decoded_;
  uint32_t next_ = 0;
  std::optional<check::RowGroupCheck> check_;
  uint64_t bytesDone_ = 0;
  uint64_t listedEnd_ = kMagicBytes;
  uint32_t withoutStatistics_ = 0;
  uint32_t undecoded_ = 0;
  bool hadIndexes_ = false;
};

}  // namespace underlay::recover
