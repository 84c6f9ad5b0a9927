#pragma once

#include "analysis/recover/assignment.hpp"
#include "analysis/recover/evidence.hpp"
#include "analysis/recover/new_file.hpp"

namespace underlay::recover {

/// One size of row group with which the pages can be assigned.
struct Candidate {
  uint64_t rowGroupRows = 0;
  uint64_t rowGroups = 0;
  uint64_t rows = 0;
  bool asInSibling = false;
};

/// Recovery of pages that no footer lists: it assigns them to the columns of a sibling, and keeps the complete row
/// groups.
class Rebuild {
 public:
  struct Options {
    std::optional<uint64_t> rowGroupRows;
    bool force = false;
    /// The pages' own footer has the sibling's schema.
    bool schemaIsConfirmed = false;
  };

  Rebuild(const File& file, Probe& probe, Span span, const Sibling& sibling, NewFile& out, Options options);

  /// Call it until it returns: it may throw Missing or Pause. Throws a Fault when the pages cannot be assigned, and
  /// has then added nothing to the new file.
  void run(Work& work);

  /// Not empty when the user must choose; nothing was added then either.
  std::vector<Candidate> candidates;

 private:
  enum class Stage : uint8_t { ListPages, Assign, FindDamage, ListCandidates, Sample, Done };
  /// What has been done about pages that do not decode, each step once the one before has given no assignment.
  enum class Remedy : uint8_t { None, PassOverDamage, StopAtDamage };

  void listPages(Work& work);
  void assign(Work& work);
  /// With one column, any division gives the same rows.
  bool assignSingleColumn(Work& work);
  void accept(Assignment groups);
  void tryNextRemedy(Work& work);
  void findDamage(Work& work);
  void giveUp(Work& work);
  void listCandidates(Work& work);
  [[noreturn]] void throwMisfit(Work& work);
  /// Finds the first data page of each chunk.
  void listSamples(Work& work);
  void weighEvidence(Work& work);
  void keep(Work& work);

  const File& model_;
  Span span_;
  NewFile& out_;
  Options options_;
  PageInventory inventory_;
  ChunkFitter fitter_;
  Stage stage_ = Stage::ListPages;
  std::optional<AnyAssignment> any_;
  std::optional<EvenAssignment> even_;
  Assignment groups_;
  Reach longest_;
  /// The longest first chunk that was tried as a candidate.
  Reach listed_;
  /// Whether the walk's last page was given up as suspect.
  bool droppedSuspect_ = false;

  Remedy remedy_ = Remedy::None;
  /// The furthest page that did not fit before any remedy was tried.
  std::optional<PageFits::Misfit> misfit_;
  uint32_t pagesExamined_ = 0;
  /// The pages that fit no column, and whether all of them are broken.
  std::vector<uint32_t> unfit_;
  bool allUnfitAreBroken_ = true;
  Dropped damage_;

  std::optional<std::vector<uint32_t>> samples_;
  Evidence evidence_;
};

}  // namespace underlay::recover
