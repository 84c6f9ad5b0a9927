#pragma once

#include "analysis/recover/assignment.hpp"
#include "analysis/recover/new_file.hpp"

namespace underlay::recover {

/// One size of row group with which the pages can be assigned.
struct Candidate {
  uint64_t rowGroupRows = 0;
  uint64_t rowGroups = 0;
  uint64_t rows = 0;
  bool asInSibling = false;
};

/// Recovery without a footer: it assigns the pages to the columns of a sibling, and keeps the complete row groups.
class Rebuild {
 public:
  /// `sibling` is what modelOf made. Throws a Fault if it is not.
  Rebuild(const File& file, Bytes sibling, std::optional<uint64_t> rowGroupRows);

  /// Call it until it returns: it may throw Missing or Pause. Throws a Fault when the pages cannot be assigned.
  void run();
  /// Those of the sibling's entries that describe its schema rather than its rows.
  std::vector<KeyValue> keyValues() const;

 private:
  enum class Stage : uint8_t { Assign, ListCandidates, Done };

  void assign();
  /// With one column, any division gives the same rows.
  bool assignSingleColumn();
  /// Cuts the pages short if it is damage that keeps them from fitting.
  bool stopsAtDamage();
  void listCandidates();
  [[noreturn]] void throwMisfit() const;
  void keep(Assignment groups);

  const File& file_;
  ByteCache modelBytes_;
  File model_;
  std::optional<uint64_t> rowGroupRows_;
  PageInventory inventory_;
  ChunkFitter fitter_;
  Stage stage_ = Stage::Assign;
  std::optional<AnyAssignment> any_;
  std::optional<EvenAssignment> even_;
  Assignment single_;
  Reach longest_;
  /// The longest first chunk that was tried as a candidate.
  Reach listed_;

 public:
  NewFile out{model_};
  /// Not empty when the user must choose; `out` is then empty.
  std::vector<Candidate> candidates;
};

}  // namespace underlay::recover
