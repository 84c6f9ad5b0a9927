#pragma once

#include <unordered_map>

#include "analysis/recover/page_inventory.hpp"
#include "encoding/page_decoder.hpp"

namespace underlay::recover {

/// What a page is when it is read as part of some column.
struct Fit {
  uint32_t rows = 0;
  bool fits = false;
  /// Its first entry belongs to the last row of the page before.
  bool continuesRow = false;
};

/// Finds out by decoding whether a page can belong to a column. Each page is tried once for each kind of column.
class PageFits {
 public:
  /// The furthest page that was tried and did not fit.
  struct Misfit {
    uint32_t page = 0;
    uint32_t column = 0;
    Fault fault;
  };

  /// `model` gives the schema, and its first row group the codecs.
  PageFits(const File& file, const File& model, const PageInventory& inventory);

  /// A dictionary-encoded page is read with the latest dictionary before it. It may throw Missing or Pause.
  Fit of(uint32_t page, uint32_t column);
  Codec codecOf(uint32_t column) const { return codecs_[column]; }
  /// Whether any page has fitted a column of this kind.
  bool hasFitted(uint32_t column) const { return fitted_[kinds_[column]]; }

  std::optional<Misfit> misfit;
  /// Whether any page has been seen to continue a row.
  bool rowsSpanPages = false;

 private:
  /// A chunk made up to hold the page, with the dictionary that it has decoded.
  struct Trial {
    Trial(const File& file, Chunk imagined)
        : chunk(std::move(imagined)), walker(file, chunk, ReadAhead::wholeFile()), decoder(file, chunk, walker) {}

    Chunk chunk;
    PageWalker walker;
    PageDecoder decoder;
  };

  /// Throws a Fault that says why not.
  Fit decode(uint32_t index, uint32_t column);
  void requireExact(const FoundPage& page, const SchemaNode& column, const DecodedPage& decoded) const;

  const File& file_;
  const File& model_;
  const PageInventory& inventory_;
  std::vector<Codec> codecs_;
  /// For each column, the first one whose pages look the same.
  std::vector<uint32_t> kinds_;
  std::vector<bool> fitted_;
  std::unordered_map<uint64_t, Fit> known_;
  std::optional<Trial> trial_;
  DecodedPage decoded_;
};

}  // namespace underlay::recover
