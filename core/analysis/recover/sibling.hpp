#pragma once

#include "analysis/recover/column_profile.hpp"

namespace underlay::recover {

/// Sums up all that recovery takes from a sibling, as bytes that can go to the session of the damaged file.
class SiblingSummary {
 public:
  /// Throws a Fault if the file cannot serve.
  explicit SiblingSummary(const File& file);

  /// Reads the first page of each column. Call it until it returns: it may throw Missing or Pause.
  std::string run();

 private:
  const File& file_;
  uint32_t rowGroup_ = 0;
  std::vector<ColumnProfile> profiles_;
  DecodedPage decoded_;
};

/// A SiblingSummary, read back.
class Sibling {
 public:
  /// Throws a Fault if the bytes are something else.
  explicit Sibling(Bytes summary);

 private:
  ByteCache bytes_;

 public:
  /// It has the sibling's footer, cut to one row group, and no pages.
  File file;
  std::vector<ColumnProfile> profiles;
};

/// Describes the first field in which two schemas differ as "X, where OTHER has Y"; empty if there is none.
std::string describeSchemaDifference(const std::vector<SchemaElement>& schema, const std::vector<SchemaElement>& other,
                                     std::string_view otherName);

}  // namespace underlay::recover
