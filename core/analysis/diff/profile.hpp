#pragma once

#include "analysis/sizes/footer_totals.hpp"

// All that a comparison needs of one file. A reader holds one file, so the other's profile is carried to it.
namespace underlay {

/// One property, put into words so that two files can stand side by side.
struct Trait {
  std::string code;
  std::string label;
  std::string value;
};

using PartBytes = std::array<uint64_t, kSizeParts>;

struct ColumnProfile {
  std::string name;
  /// "optional INT64 TIMESTAMP(MICROS, UTC)"
  std::string type;
  /// The same list for every column.
  std::vector<Trait> traits;
  PartBytes parts{};
  /// Each 0 where the footer does not say.
  uint64_t values = 0;
  uint64_t chunks = 0;
  uint64_t dataPages = 0;
  uint64_t stored = 0;
  uint64_t uncompressed = 0;
  uint64_t statisticsBytes = 0;
  uint64_t codecs = 0;
  uint64_t encodings = 0;
  /// The chunks that fell back from their dictionary, and how many pages the first of them had written with it.
  uint64_t fellBack = 0;
  uint64_t pagesBeforeFallback = 0;
};

struct Profile {
  uint64_t size = 0;
  uint64_t rowGroups = 0;
  /// Whether the page headers were measured apart from the rest of the data pages.
  bool split = false;
  /// The same list for every file.
  std::vector<Trait> traits;
  /// Key-value entries: the key is the label, and a long value is truncated and followed by its hash.
  std::vector<Trait> metadata;
  PartBytes parts{};
  std::vector<ColumnProfile> columns;
};

Profile profileOf(const File& file, const FooterTotals& totals, const Sizes& sizes, bool split);

}  // namespace underlay
