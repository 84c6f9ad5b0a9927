// Advice on the page index that needs no trial.

#include "analysis/advise/remedies.hpp"
#include "text/format.hpp"

namespace underlay::advise {

Advice& addPageIndexAdvice(Review& review, uint32_t column, const std::string& premise, double weight) {
  Advice& advice = review.add(
      "no-page-index", "There is no page index",
      format("{}, but without a page index a reader takes whole chunks, where it could take single pages. Spark, "
             "Trino and DataFusion use one; pyarrow and DuckDB do not.",
             premise),
      weight);
  advice.columns = {column};
  advice.evidence.push_back({format("A chunk of {} has no offset_index_offset", review.nameOf(column)),
                             paths::chunkInFooter({review.column(column).fullestGroup, column})});
  advice.remedies = remedies::pageIndex();
  return advice;
}

void adviseOnPageIndex(Review& review) {
  constexpr uint64_t kMinPagesToSkip = 4;
  const std::vector<SortingColumn>& declared = review.file.rowGroups().front().sortingColumns;
  if (review.size() < 500'000 || declared.empty()) return;
  const auto column = static_cast<uint32_t>(declared.front().column);
  if (column >= review.totals.columns().size()) return;
  const ColumnTotals& counts = review.column(column);
  if (counts.chunks == 0 || counts.withPageIndex > 0 || review.dataPagesOf(column) < kMinPagesToSkip * counts.chunks)
    return;
  addPageIndexAdvice(review, column, "The rows are declared sorted by " + review.nameOf(column), 0.08);
  review.wishes.pageIndex = true;
}

}  // namespace underlay::advise
