#pragma once

#include <string>
#include <vector>

#include "analysis/check/findings.hpp"
#include "values/row_reader.hpp"

namespace underlay::check {

/// Checks Variants a row at a time, since a value is well formed only beside its metadata and its shredded columns.
class VariantCheck {
 public:
  VariantCheck(ChunkReaders& readers, uint32_t rowGroup, const std::vector<const SchemaNode*>& variants,
               Findings& findings);

  /// False when there is no more to do.
  bool step(Work& work);

 private:
  void checkText(ColumnCursor& cursor, uint64_t row);

  const File& file_;
  uint32_t rowGroup_;
  Findings& findings_;
  RowReader rows_;
  uint64_t nextRow_ = 0;
  std::string json_;
};

}  // namespace underlay::check
