#pragma once

#include "analysis/recover/parts.hpp"
#include "encoding/page_decoder.hpp"
#include "format/joined_files.hpp"

namespace underlay::recover {

/// Finds row groups that are not where the footer says. Bytes that were lost or repeated shift all that follows by one
/// amount, as does another file in front. Its methods may throw Missing or Pause.
class Placement {
 public:
  /// `file` holds the part's footer.
  Placement(const File& file, const Part& part, Probe& probe);

  /// The next shift at which the row group may lie, if one is left. It is first that of the last row group kept.
  std::optional<int64_t> nextShift(Work& work, uint32_t rowGroup);
  /// Ends the attempts at a row group. `keptAt` is the shift at which it was sound.
  void settle(uint32_t rowGroup, std::optional<int64_t> keptAt);
  /// From its first chunk to its last, at the shift of the last row group kept.
  Span spanOf(uint32_t rowGroup);
  /// Whether what follows a chunk that ends at `end` is what the footer puts there. If not, its last page may have
  /// lost bytes or gained some, and still decode.
  /// `nextGroup` is given for a row group's last chunk.
  bool isFollowedAsStated(Work& work, uint64_t end, const Structure& next, int64_t shift,
                          std::optional<uint32_t> nextGroup);
  /// Whether a row group found at a new shift lies wholly after the accident. If not, its first pages may be those
  /// that the footer puts there at the old shift.
  bool beginsAfterAccident(Work& work, uint32_t rowGroup, int64_t shift);
  /// Whether a row group at this shift may hold the place where bytes were lost or added, or may be another one.
  bool mayHoldAccident(int64_t shift) const {
    return listsAll_ && (shift != shift_ || !displacement_.isExplainedBy(shift));
  }

 private:
  /// The offsets at which the footer says that the row group has page headers.
  std::vector<uint64_t> statedHeaders(uint32_t rowGroup);
  void listHeaders(Work& work);
  /// After two accidents, the shift between them is known only from the pattern of the page headers.
  std::optional<int64_t> searchForShift(Work& work, uint32_t rowGroup);
  /// What the footer puts at a stated offset.
  Structure::Kind statedAt(uint64_t offset);
  /// Whether the page found at a row group's start is its own, and not one that would be there at `otherShift`.
  bool beginsWithOwnPage(Work& work, uint32_t rowGroup, int64_t shift, int64_t otherShift);

  const File& file_;
  Probe& probe_;
  FooterDisplacement displacement_;
  DecodedPage decoded_;
  bool listsAll_;
  int64_t shift_;
  uint64_t keptEnd_;
  bool lastWasDropped_ = false;
  int tried_ = 0;
  /// The real offsets of page headers, as far as `listedTo_`.
  std::vector<uint64_t> headers_;
  uint64_t listedTo_ = 0;
  /// Each stated offset with its Structure::Kind in the lowest bits, in order.
  std::vector<uint64_t> landmarks_;
};

}  // namespace underlay::recover
