#pragma once

#include "scan/matching_rows.hpp"
#include "table/file_binding.hpp"

namespace underlay::table {

/// Compares one file with what its table says of it. A claim about values is called false only if a row shows that, and
/// predicate pushdown finds that row, so a claim that the footer bears out costs no decoding.
class EntryCheck {
 public:
  struct Finding {
    Fault fault;
    std::optional<std::string> column = {};
    std::optional<uint64_t> row = {};
  };

  /// The arguments must outlive it.
  EntryCheck(ChunkReaders& readers, const protocol::EntryCheckParams& params);
  /// Throws Missing or Pause, and carries on where it stopped.
  const std::vector<Finding>& run(Work& work) [[clang::lifetimebound]];

 private:
  /// A row that passes `breach` disproves the claim.
  struct Test {
    const Stated* stated;
    const char* measure;
    Predicate breach;
  };

  void checkSchema();
  void addTests(const Stated& stated);
  void checkNullCount(const Stated& stated, const SchemaNode& stored);
  std::optional<uint64_t> findRowOutsideBucket(Work& work, const Test& test);
  void report(const Test& test, uint64_t row);

  ChunkReaders& readers_;
  const File& file_;
  std::optional<FileBinding> binding_;
  std::vector<Stated> claims_;
  std::vector<Test> tests_;
  std::vector<Finding> findings_;
  /// The test under way, and how far it has come.
  size_t next_ = 0;
  uint64_t row_ = 0;
  std::optional<MatchingRows> matching_;
  std::optional<RowReader> reader_;
};

}  // namespace underlay::table
