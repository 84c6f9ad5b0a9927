#pragma once

#include "analysis/diff/profile.hpp"

// Why a part is larger in one file, as far as arithmetic on the two footers can show.
namespace underlay {

/// A clause about files A and B, and the bytes that it adds to B.
struct Cause {
  std::string text;
  double bytes = 0;
};
using Causes = std::vector<Cause>;

/// Covers the dictionary and the data pages together, since bytes move between the two.
Causes causesInPages(const ColumnProfile& a, const ColumnProfile& b);
/// Of a column's index, filters and metadata.
Causes causesAroundPages(const ColumnProfile& a, const ColumnProfile& b);
Causes causesInFile(SizePart part, const Profile& a, const Profile& b);

struct FoundCause {
  /// Empty unless the causes account for most of the difference.
  std::string text;
  uint32_t percent = 0;
};

/// Names the causes that matter, if together they come near to `difference`.
FoundCause explainDifference(const Causes& causes, double difference);

/// "3 row groups in A, 30 in B"
std::string countsDiffer(uint64_t a, uint64_t b, std::string_view noun);
/// "only A has a page index"
std::string onlyIn(bool isInA, std::string_view what);
/// "SNAPPY in A, ZSTD in B"
std::string codecsDiffer(const ColumnProfile& a, const ColumnProfile& b);

}  // namespace underlay
