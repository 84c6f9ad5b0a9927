#pragma once

#include "analysis/sizes/footer_totals.hpp"
#include "simulate/planner.hpp"
#include "trial/column_loader.hpp"
#include "trial/column_trial.hpp"
#include "trial/reach.hpp"

namespace underlay::advise {

using trial::real;
using trial::rounded;

/// One way to order the rows and cut them into row groups, with what its trials found.
struct Arrangement {
  std::optional<uint32_t> sortColumn;
  uint64_t groupRows = 0;
  /// What the condition leaves of its row groups, and of their pages.
  trial::Reach groups = {};
  trial::Reach pages = {};
  std::vector<trial::ColumnTrial> columns = {};
};

/// A narrower type, with the column's smallest size under Zstandard without and with it.
struct TypeChange {
  uint32_t column = 0;
  std::string_view type;
  uint64_t before = 0;
  uint64_t after = 0;
};

struct StudyOptions {
  trial::WriterModel writer;
  /// The sizes of row groups to try. The first is the one to keep unless another is better.
  std::vector<uint64_t> groupRows;
  /// Tries every codec and times decoding, on fewer columns.
  bool isExhaustive = false;
  /// Spark's usual reader refuses BYTE_STREAM_SPLIT.
  bool isReadBySpark = false;
};

/// The most that a study of this file reads.
uint64_t sampleBudget(const File& file);
/// The codec of a column's chunks, or the latest in the format if they differ.
trial::Compression presentCompression(const File& file, const ColumnTotals& column);

/// Samples a file a column at a time, and tries each column in each arrangement. The file has rows.
class Study {
 public:
  /// `planner` has loaded the footer. All must outlive the study.
  Study(const File& file, const FooterTotals& totals, Planner& planner, StudyOptions options);

  /// Resumes after a Missing or a Pause.
  void complete(Work& work);

  const trial::WriterModel& writer() const [[clang::lifetimebound]] { return options_.writer; }
  bool isReadBySpark() const { return options_.isReadBySpark; }
  /// In the rows' own order first; then sorted, if that lets the condition skip more.
  const std::vector<Arrangement>& arrangements() const [[clang::lifetimebound]] { return arrangements_; }
  const std::vector<TypeChange>& typeChanges() const [[clang::lifetimebound]] { return typeChanges_; }
  /// The condition's columns that were sampled. Without any, the arrangements' reaches are of every row.
  const std::vector<uint32_t>& judgedColumns() const [[clang::lifetimebound]] { return judged_; }
  /// See ConditionSample.
  const std::optional<std::vector<uint32_t>>& passingRowGroups() const [[clang::lifetimebound]] {
    return passingRowGroups_;
  }
  uint64_t sampledRows() const { return windows_.rows; }

 private:
  void chooseConditionWindows();
  void requestRemoteSample(Work& work);
  void judgeCondition(Work& work);
  void arrange();
  void tryLoaded(trial::ColumnValues& values);
  void tryNarrowerType(const trial::ColumnValues& values, const trial::TrialOptions& options);
  trial::Windows windowsFor(const std::vector<uint32_t>& columns, const std::vector<uint32_t>& groups, uint64_t bytes,
                            uint64_t values) const;

  const File& file_;
  const FooterTotals& totals_;
  Planner& planner_;
  StudyOptions options_;
  uint64_t budget_;
  std::vector<trial::Compression> compressions_;

  /// The columns that are still to be sampled, the next one last.
  std::vector<uint32_t> conditionQueue_;
  std::vector<uint32_t> queue_;
  trial::Windows conditionWindows_;
  trial::Windows windows_;
  std::optional<trial::ConditionSample> condition_;
  std::optional<trial::ColumnLoader> loader_;
  uint64_t queuedBytes_ = 0;
  size_t queuedColumns_ = 0;
  bool hasRequested_ = false;

  std::vector<uint32_t> judged_;
  std::optional<std::vector<uint32_t>> passingRowGroups_;
  std::optional<uint32_t> sortColumn_;
  trial::RowOrder sortedRows_;
  std::vector<Arrangement> arrangements_;
  std::vector<TypeChange> typeChanges_;
};

}  // namespace underlay::advise
