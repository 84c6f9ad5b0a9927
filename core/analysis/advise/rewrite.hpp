#pragma once

#include "analysis/advise/advice.hpp"
#include "analysis/advise/study.hpp"

namespace underlay::advise {

struct ColumnChoice {
  Encoding encoding = Encoding::Plain;
  bool fallsBack = false;
  trial::Compression compression = trial::Compression::None;
  bool statistics = true;
  /// The distinct values that its Bloom filters are sized for; 0 for none.
  uint64_t filterValues = 0;
  /// Null for a column that was not sampled, whose size is taken to stay.
  const trial::Outcome* outcome = nullptr;
  /// Of its pages, and of its page index.
  double bytes = 0;
  double indexBytes = 0;
};

/// What a rewrite is to do beside choosing encodings.
struct Features {
  bool pageIndex = false;
  Columns newFilters = {};
};

/// Every setting of one writer for writing the file again, and the sizes that would come of them.
struct Rewrite {
  const Arrangement* arrangement = nullptr;
  /// For a writer that has one for all columns.
  trial::Compression compression = trial::Compression::None;
  /// DuckDB and parquet-java write delta encodings only as a part of their version 2.
  bool version2 = false;
  /// DuckDB limits a dictionary by its entries, and the others by its bytes.
  uint64_t dictionaryEntries = 0;
  uint64_t dictionaryBytes = trial::kUsualDictionaryLimit;
  bool pageIndex = false;
  std::vector<ColumnChoice> columns = {};
  uint64_t footerBytes = 0;
  uint64_t fileBytes = 0;
};

/// How a column is stored today, as nearly as a choice can say.
ColumnChoice presentChoice(const Review& review, uint32_t column);
/// The trial of that choice, or of the nearest. Null if the column was not sampled.
const trial::Outcome* outcomeOf(const trial::ColumnTrial& trial, const ColumnChoice& choice);

/// As near to the present codec and encodings as the writer can come.
Rewrite faithfulRewrite(const Review& review, const Study& study, const Arrangement& arrangement,
                        const Features& features);
/// The smallest that the writer can make, changing no setting for a trifle.
Rewrite smallestRewrite(const Review& review, const Study& study, const Arrangement& arrangement,
                        const Features& features);
/// Works out the sizes from the choices.
void measure(const Review& review, const Study& study, Rewrite& rewrite);

}  // namespace underlay::advise
