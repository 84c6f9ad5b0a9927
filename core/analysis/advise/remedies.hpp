#pragma once

#include "analysis/advise/rewrite.hpp"

// Each writer's option for a change: arguments of pyarrow.parquet.write_table, options of DuckDB's COPY, arguments of
// Polars' write_parquet, and the parquet-java properties that Spark's DataFrameWriter.option passes on.
// docs/advice.md names the versions.
namespace underlay::advise::remedies {

Remedies rowGroupRows(uint64_t rows);
Remedies usualPages();
Remedies lessKeyValueMetadata(bool isArrowSchema);
Remedies noStatistics(const Review& review, const Columns& columns);
/// The plan's codec and encodings together, since pyarrow takes each argument only once.
Remedies storage(const Review& review, const Rewrite& rewrite, trial::WriterName writer);
Remedies microseconds();
Remedies noCompression(const Review& review, const Columns& columns);
Remedies pageIndex();
Remedies sortBy(const Review& review, uint32_t column);

struct FilterSize {
  uint32_t column = 0;
  uint64_t distinct = 0;
};
/// Filters for this many distinct values a row group, with one false positive in a hundred.
Remedies bloomFilters(const Review& review, const std::vector<FilterSize>& filters);

}  // namespace underlay::advise::remedies
