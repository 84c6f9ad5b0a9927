#pragma once

#include "analysis/advise/sample.hpp"

namespace underlay::advise {

/// A fact, and the node whose bytes show it.
struct Evidence {
  std::string text;
  std::string path;
};

/// What one figure would become if the advice were followed.
struct Estimate {
  enum class Measure : uint8_t { FileBytes, FooterBytes, PageHeaderBytes, ReadBytes, Requests, Microseconds };

  Measure measure = Measure::FileBytes;
  uint64_t before = 0;
  uint64_t after = 0;
};

/// What to pass to one writer. Without an option, the note says why there is none.
struct Remedy {
  std::string option;
  std::string note = {};
};

struct Remedies {
  Remedy pyarrow;
  Remedy duckdb;
  Remedy polars;
  Remedy spark;
};

using Columns = std::vector<uint32_t>;

struct Advice {
  std::string code;
  std::string title;
  std::string message;
  /// The most affected first; empty when it concerns the whole file.
  Columns columns = {};
  std::vector<Evidence> evidence = {};
  std::vector<Estimate> estimates = {};
  Remedies remedies = {};
  /// For ranking: about the share of the file, or of the query's reads, that is at stake.
  double weight = 0;
  /// The engine and network that estimates of reads are simulated for.
  std::string model = {};
};

/// The settings that the rules' advice asks of the plan.
struct Wishes {
  std::optional<uint64_t> groupRows;
  Columns noStatistics;
  Columns uncompressed;
  bool pageIndex = false;
};

/// The input of the rules, and the advice that they have given so far.
struct Review {
  const File& file;
  const FooterTotals& totals;
  /// Samples of the largest columns, largest first.
  const std::vector<ColumnSample>& samples;
  std::vector<Advice> advice = {};
  Wishes wishes = {};

  const ColumnTotals& column(uint32_t index) const [[clang::lifetimebound]] { return totals.columns()[index]; }
  std::string nameOf(uint32_t column) const;
  /// "price", "price and tax", "price and 7 other columns"
  std::string namesOf(const Columns& columns) const;
  const ColumnSample* sampleOf(uint32_t column) const [[clang::lifetimebound]];
  uint64_t size() const { return file.source().size; }
  uint64_t footerSize() const { return file.trailer().footer.size(); }
  uint64_t largestGroupRows() const;
  double share(uint64_t bytes) const { return static_cast<double>(bytes) / static_cast<double>(size()); }
  /// The path of a field of the column's fullest chunk, in the footer.
  std::string metadataField(uint32_t column, std::string_view field) const;

  /// The number of data pages, from encoding_stats or else from the size of the sampled page; 0 when neither tells.
  uint64_t dataPagesOf(uint32_t column) const;

  Advice& add(std::string code, std::string title, std::string message, double weight) [[clang::lifetimebound]];
  /// Takes back advice that the plan has overruled.
  void withdraw(std::string_view code);
  /// Sorts the advice by weight, highest first.
  void rank();
};

/// Evidence is given for no more columns than this.
inline constexpr size_t kMaxEvidence = 3;

// The rules that need no trial. The file has rows.
void adviseOnRowGroups(Review& review);
void adviseOnFooter(Review& review);
void adviseOnPages(Review& review);
void adviseOnStatistics(Review& review);
void adviseOnCompression(Review& review);
void adviseOnBloomFilters(Review& review);
/// Without a condition, a page index is worth asking for only where the file is declared sorted.
void adviseOnPageIndex(Review& review);

Advice& addPageIndexAdvice(Review& review [[clang::lifetimebound]], uint32_t column, const std::string& premise,
                           double weight);
/// A million rows, or fewer if they are wide.
uint64_t usualGroupRows(const Review& review);

}  // namespace underlay::advise
