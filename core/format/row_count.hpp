#pragma once

#include "format/page_walker.hpp"

// The footer, each row group, each chunk and each page all state a number of rows. Here they are compared.
namespace underlay {

/// The fault, if a chunk's num_values cannot be that of its row group's num_rows.
std::optional<Fault> rowGroupCountFault(const File& file, const Chunk& chunk);
/// The fault, if the footer counts more rows than its row groups do. It is harmless for it to count fewer.
std::optional<Fault> fileCountFault(const File& file);
/// Adds to the job's faults those of one column in some row groups. A false count shifts every later row's number.
void reportRowGroupCounts(Work& work, const File& file, uint32_t column, Span rowGroups);
/// The chunk's pages hold `counted` rows or, without a count, more than its row group.
Fault pageCountFault(const Chunk& chunk, std::optional<uint64_t> counted = {});

/// Adds up the rows in all of a chunk's pages, without its OffsetIndex. Where damage hides how many rows some pages
/// hold, it places the pages after them by counting back from the row group's end.
/// The methods that count throw Missing or Pause, and carry on where they stopped.
class RowCount {
 public:
  /// From the first page whose rows cannot be counted to the last.
  struct Gap {
    Span bytes;
    /// Within the row group. They reach its end unless `isClosed`.
    Span rows;
    /// Whether the rows after it are placed.
    bool isClosed = false;
    /// Whether some of its rows are in pages that can be read, though not placed.
    bool hasIntactPages = false;
  };

  /// `file` and `chunk` must outlive it.
  RowCount(const File& file, const Chunk& chunk);

  /// Reads the page headers, and goes on to `complete` only if they contradict the footer.
  void verifyHeaders(Work& work, const RowCounter& countRows);
  void complete(Work& work, const RowCounter& countRows);

  bool isComplete() const { return pass_ == Pass::Done; }
  /// The rows in all pages, once complete, if each page's could be counted.
  std::optional<uint64_t> total() const { return isComplete() ? total_ : std::nullopt; }
  /// Null until it is complete, and where there is none.
  const Gap* gap() const [[clang::lifetimebound]] { return isComplete() && !gap_.bytes.empty() ? &gap_ : nullptr; }
  /// The rows that a version 2 header states, once they have been shown to add up. Some writers put the number of
  /// values there, so Page::rowsByHeader does not believe a header in which the two are equal.
  std::optional<uint64_t> confirmedRows(const Page& page) const;
  /// Brings what another walk knows of its rows into line with the gap.
  void correct(WalkState& state) const;

 private:
  /// Headers alone; then decoding the pages whose headers do not count rows; then decoding all, to find a false header.
  enum class Pass : uint8_t { Headers, Rows, Decoded, Done };

  void begin(Pass pass);
  void walk(Work& work, const RowCounter* countRows);

  const File& file_;
  const Chunk& chunk_;
  PageWalker walker_;
  Pass pass_ = Pass::Headers;
  /// Since the gap's end, or since the start.
  uint64_t rows_ = 0;
  std::optional<uint64_t> total_;
  /// Whether the total relies on such a header, because its page cannot be decoded.
  bool usesVersion2Rows_ = false;
  Gap gap_;
};

}  // namespace underlay
