#pragma once

#include <array>
#include <span>
#include <vector>

#include "analysis/check/findings.hpp"
#include "bytes/limits.hpp"
#include "encoding/page_decoder.hpp"

namespace underlay::check {

/// Compares a chunk's size statistics, in the footer and in the page index, with its pages.
class SizeCheck {
 public:
  SizeCheck(const File& file, const Chunk& chunk, Findings& findings);

  /// Each takes the plaintext of an index that lists `pages` pages.
  void readOffsetIndex(Bytes index, size_t pages);
  void readColumnIndex(Bytes index, size_t pages);
  /// `isPlaced` says that the page's ordinal is its place in the indexes.
  void checkPage(const Page& page, const DecodedPage& decoded, bool isPlaced);
  /// After every page has been given.
  void checkTotals();

 private:
  /// In the order of the fields of SizeStatistics.
  enum Measure : uint8_t { kBytes, kRepetition, kDefinition };
  /// One number for the bytes, or one for each level.
  using Numbers = std::array<int64_t, limits::kSchemaDepth + 1>;
  struct Counts {
    size_t width = 0;
    /// Left unset beyond `width`, as a wide file has a million chunks.
    Numbers total;
    /// At the footer's field.
    std::optional<Cursor> stated;
    /// What an index says of one page after another.
    std::vector<int64_t> listed;
  };

  void checkTotal(Measure measure);
  void readList(Measure measure, Cursor cursor, size_t pages);
  void reportDifference(Measure measure, std::span<const int64_t> stated, std::span<const int64_t> computed,
                        const Page* page);
  /// Of the list in the index, or else of the footer's field.
  std::string pathOf(Measure measure, bool inIndex) const;

  const Writer& writer_;
  const Chunk& chunk_;
  Findings& findings_;
  std::array<Counts, 3> counts_;
};

}  // namespace underlay::check
