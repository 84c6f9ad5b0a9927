#pragma once

#include "analysis/sizes/footer_totals.hpp"

// All that a comparison needs of one file.
namespace underlay {

/// One property, put into words so that two files can stand side by side.
struct Trait {
  std::string code;
  std::string label;
  std::string value;
};

using PartBytes = std::array<uint64_t, kSizeParts>;

/// A property of how a column is stored, or of how all of a file's are.
struct StorageTrait {
  const char* code;
  const char* label;
  /// A set of codecs or of encodings, or else a count of chunks.
  uint32_t ColumnTotals::* member;

  /// `noun` is what `totals.chunks` counts.
  std::string valueIn(const ColumnTotals& totals, std::string_view noun) const;
};

inline constexpr StorageTrait kStorageTraits[] = {
    {"codec", "codec", &ColumnTotals::codecs},
    {"encodings", "encodings", &ColumnTotals::encodings},
    {"statistics", "statistics", &ColumnTotals::withStatistics},
    {"page-index", "page index", &ColumnTotals::withPageIndex},
    {"bloom-filter", "Bloom filter", &ColumnTotals::withBloomFilter},
    {"encrypted", "encrypted", &ColumnTotals::encrypted},
};

struct ColumnProfile : ColumnTotals {
  const SchemaNode* node = nullptr;
  PartBytes parts{};

  /// "optional INT64 TIMESTAMP(MICROS, UTC)"
  std::string type() const;
  bool hasTypeOf(const ColumnProfile& other) const;
};

struct Profile {
  const File* file = nullptr;
  const FooterTotals* totals = nullptr;
  const Sizes* sizes = nullptr;
  uint64_t size = 0;
  uint64_t rowGroups = 0;
  /// Whether the page headers were measured apart from the rest of the data pages.
  bool split = false;
  /// The same list for every file.
  std::vector<Trait> traits;
  /// Key-value entries: the key is the label, and a long value is truncated and followed by its hash.
  std::vector<Trait> metadata;
  PartBytes parts{};

  /// Made when asked for, and without words, since most columns of a wide file differ in few ways.
  ColumnProfile column(uint32_t index) const;
};

Profile profileOf(const File& file [[clang::lifetimebound]], const FooterTotals& totals [[clang::lifetimebound]],
                  const Sizes& sizes [[clang::lifetimebound]], bool split);

}  // namespace underlay
