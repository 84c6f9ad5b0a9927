#pragma once

#include "analysis/recover/column_profile.hpp"

namespace underlay::recover {

/// A whole file that was written as the damaged one was. It gives the schema, the codecs, and what values to expect.
class Sibling {
 public:
  /// Throws a Fault if the file cannot serve.
  explicit Sibling(File whole);

  /// Fills `profiles` from the first page of each column. Call it until it returns: it may throw Missing or Pause.
  void sample(Work& work);
  /// These describe its first row group that has rows and every column.
  Codec codecOf(uint32_t column) const { return file.chunk({rowGroup_, column}).codec; }
  uint64_t rowGroupRows() const { return file.rowGroups()[rowGroup_].numRows; }

  const File file;
  std::vector<ColumnProfile> profiles;

 private:
  uint32_t rowGroup_ = 0;
};

/// Describes the first field in which two schemas differ as "X, where OTHER has Y"; empty if there is none.
std::string describeSchemaDifference(const std::vector<SchemaElement>& schema, const std::vector<SchemaElement>& other,
                                     std::string_view otherName);

}  // namespace underlay::recover
