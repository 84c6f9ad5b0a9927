#pragma once

#include <unordered_map>

#include "analysis/recover/page_inventory.hpp"
#include "analysis/recover/sibling.hpp"

namespace underlay::recover {

/// The code of the fault for a page that decodes, but has a run of zeros that its writer would hardly have produced.
inline constexpr Code kZeroFill = "zero-fill";

/// What a page is when it is read as part of some column.
struct Fit {
  uint32_t rows = 0;
  bool fits = false;
  /// Its first entry belongs to the last row of the page before.
  bool continuesRow = false;
  /// It failed before its values were read: by its checksum, in the codec, or for a run of zeros.
  bool isBroken = false;
};

/// Finds out by decoding whether a page can belong to a column. Each page is tried once for each kind of column.
class PageFits {
 public:
  /// The furthest page that was tried and did not fit.
  struct Misfit {
    uint32_t page = 0;
    uint32_t column = 0;
  };

  /// With `force`, a run of zeros is taken for data.
  PageFits(const File& file, const Sibling& sibling, const PageInventory& inventory, bool force);

  /// A dictionary-encoded page is read with the latest dictionary before it. It may throw Missing or Pause.
  Fit of(Work& work, uint32_t page, uint32_t column);
  Codec codecOf(uint32_t column) const { return codecs_[column]; }
  /// Whether it fits any column and, if not, whether it is broken for some. It may throw Missing or Pause.
  Fit ofAnyColumn(Work& work, uint32_t page);
  /// Of a data page that fits the column. It may throw Missing.
  ColumnProfile profileOf(Work& work, uint32_t page, uint32_t column);
  /// Why a page does not fit a column. It may throw Missing.
  Fault faultOf(Work& work, uint32_t page, uint32_t column);

  std::optional<Misfit> misfit;
  /// Whether any page has been seen to continue a row.
  bool rowsSpanPages = false;
  /// The last run of zeros that `force` let pass.
  std::string zeroFill;

 private:
  /// A stand-in chunk that holds the page, with the dictionary that it has decoded.
  struct Trial {
    Trial(const File& file, Chunk imagined)
        : chunk(std::move(imagined)), walker(file, chunk, ReadAhead::wholeFile()), decoder(file, chunk, walker) {}

    Chunk chunk;
    PageWalker walker;
    PageDecoder decoder;
  };

  /// Throws a Fault that says why not.
  Fit decode(Work& work, uint32_t index, uint32_t column);
  void requireNoZeroFill(const FoundPage& page, Codec codec, const DecodedPage& decoded);
  void requireExact(const FoundPage& page, const SchemaNode& column, const DecodedPage& decoded) const;

  const File& file_;
  const File& model_;
  const PageInventory& inventory_;
  bool force_;
  std::vector<Codec> codecs_;
  /// For each column, the first one whose pages look the same.
  std::vector<uint32_t> kinds_;
  std::unordered_map<uint64_t, Fit> known_;
  std::optional<Trial> trial_;
  DecodedPage decoded_;
};

}  // namespace underlay::recover
