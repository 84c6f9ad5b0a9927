#pragma once

#include "analysis/check/row_group_check.hpp"
#include "analysis/recover/new_file.hpp"
#include "analysis/recover/parts.hpp"
#include "analysis/recover/placement.hpp"

namespace underlay::recover {

/// Recovery of one part by its own footer. It keeps the row groups in which `check` can read every value, and whose
/// pages show no sign of an accident.
class SoundGroups {
 public:
  /// `file` holds the part's footer. With `force`, a row group that decodes is kept even if it is suspect.
  SoundGroups(const File& file, const Part& part, Probe& probe, ReaderCache& readers, NewFile& out, bool force);

  /// Call it until it returns: it may throw Missing or Pause.
  void run(Work& work);
  /// The end of the last row group kept. A footer that lists only some leaves the bytes after it to the caller.
  uint64_t keptEnd() const { return keptEnd_; }

 private:
  /// One row group, read at one of the places where it may lie.
  struct Attempt {
    Attempt(const File& stated, ReaderCache& cache, uint32_t rowGroup, int64_t shift, DecodedPage& decoded)
        : shift(shift),
          file(stated.shiftedBy(shift)),
          readers(file, cache),
          check(readers, rowGroup, findings, decoded) {}

    int64_t shift;
    File file;
    ChunkReaders readers;
    check::Findings findings{1000};
    check::RowGroupCheck check;
    bool isDecoded = false;
    std::vector<KeptChunk> chunks;
    /// Why it cannot be kept, and why it perhaps should not be.
    std::string damage;
    std::string suspicion;
    /// Describes the last run of zeros in it that cannot be told from values.
    std::string zerosTakenAsValues;
    /// How far the inspection of its pages has come, and what all pages of that chunk have had so far.
    uint32_t column = 0;
    uint64_t offset = 0;
    bool allHaveChecksums = true;
    bool allHaveBounds = true;
    uint32_t undecodedChunks = 0;
  };

  void step(Work& work);
  void collectChunks();
  /// Why a chunk cannot be kept, beyond what the check has reported; empty when it can.
  std::string objection(const Chunk& chunk, const check::ChunkOutcome& outcome) const;
  void inspectNextPage(Work& work);
  void finishChunk(Work& work, bool endsInChecksum);
  void keep();
  void drop();
  void accountForNextGap(Work& work);

  const File& file_;
  const Part& part_;
  Probe& probe_;
  ReaderCache& readers_;
  NewFile& out_;
  bool force_;
  Placement placement_;
  DecodedPage decoded_;
  uint32_t next_ = 0;
  std::optional<Attempt> attempt_;
  /// Why the first attempt at the current row group failed.
  std::optional<Dropped> failure_;
  uint64_t keptEnd_;
  /// The first of `out_.dropped` that comes after the last row group kept.
  size_t firstDroppedSinceKept_;
  size_t firstDropped_;
  SpanSet accountedFor_;
  std::optional<std::vector<Span>> gaps_;
};

}  // namespace underlay::recover
