#include "analysis/advise/study.hpp"

#include "trial/conversions.hpp"
#include "trial/host.hpp"

namespace underlay::advise {
namespace {

using trial::Compression;

// A study is bounded in what it reads, in what it decodes, and in what it compresses.
constexpr uint64_t kLocalBudget = 54'000'000;
constexpr uint64_t kRemoteBudget = 32'000'000;
constexpr uint64_t kMaxRows = 3'000'000;
constexpr uint64_t kMaxValues = 24'000'000;
constexpr uint64_t kMaxConditionValues = 6'000'000;
constexpr uint64_t kMaxUncompressed = 200'000'000;
constexpr uint64_t kEffort = 20'000'000;
constexpr size_t kMaxColumns = 512;
constexpr size_t kMaxColumnsExhaustively = 32;
/// A sort is tried where it leaves at most this share of the rows that the present order does.
constexpr double kSortWorthTrying = 0.8;

uint64_t budgetFor(const File& file) { return file.source().remote ? kRemoteBudget : kLocalBudget; }

double smallest(const trial::ColumnTrial& trial, Compression compression) {
  double least = trial.outcomes[0].bytes[compression];
  for (const trial::Outcome& outcome : trial.outcomes) least = std::min(least, outcome.bytes[compression]);
  return least;
}

}  // namespace

uint64_t sampleBudget(const File& file) { return std::min(file.source().size, budgetFor(file)); }

Compression presentCompression(const File& file, const ColumnTotals& column) {
  return trial::compressionOf(column.mainCodec(), trial::modelOf(trial::writerOf(file)).zstdLevel);
}

Study::Study(const File& file, const FooterTotals& totals, Planner& planner, StudyOptions options)
    : file_(file), totals_(totals), planner_(planner), options_(std::move(options)), budget_(budgetFor(file)) {
  std::vector<uint64_t> sizes;
  for (const ColumnTotals& column : totals.columns()) sizes.push_back(column.stored);
  while (queue_.size() < (options_.isExhaustive ? kMaxColumnsExhaustively : kMaxColumns)) {
    const auto largest = std::ranges::max_element(sizes);
    if (largest == sizes.end() || *largest == 0) break;
    queuedBytes_ += std::exchange(*largest, 0);
    queue_.insert(queue_.begin(), static_cast<uint32_t>(largest - sizes.begin()));
  }
  queuedColumns_ = queue_.size();
  compressions_ = {trial::compressionOf(Codec::Zstd, writer().zstdLevel)};
  const auto tryAlso = [&](Compression other) {
    if (other != Compression::None && !std::ranges::contains(compressions_, other)) compressions_.push_back(other);
  };
  tryAlso(Compression::Zstd3);
  for (const ColumnTotals& column : totals.columns()) tryAlso(presentCompression(file, column));
  for (uint8_t number = 0; options_.isExhaustive && number < trial::kCompressions; ++number)
    tryAlso(static_cast<Compression>(number));
  chooseConditionWindows();
  uint64_t left = budget_;
  for (const uint32_t column : conditionQueue_) {
    const double share = real(conditionWindows_.rows) / real(file.numRows());
    left -= std::min(left, rounded(share * real(totals.columns()[column].stored)));
  }
  windows_ = windowsFor(queue_, trial::allRowGroups(file), left, kMaxValues);
}

trial::Windows Study::windowsFor(const std::vector<uint32_t>& columns, const std::vector<uint32_t>& groups,
                                 uint64_t bytes, uint64_t values) const {
  ColumnTotals sum;
  for (const uint32_t column : columns) {
    sum.stored += totals_.columns()[column].stored;
    sum.uncompressed += totals_.columns()[column].uncompressed;
    sum.values += totals_.columns()[column].values;
  }
  const double rows = real(file_.numRows());
  const double share = std::min({real(bytes) / real(sum.stored + 1), real(values) / real(sum.values + 1),
                                 real(kMaxUncompressed) / real(sum.uncompressed + 1), real(kMaxRows) / rows});
  // A window also pays for its dictionaries, and for the parts of its first and last pages that lie outside it.
  constexpr double kUsefulShare = 0.5;
  const auto count = [&](double part) { return static_cast<uint32_t>(std::max<uint64_t>(rounded(part * rows), 1)); };
  const trial::Windows whole = trial::chooseWindows(file_, groups, count(std::min(share, 1.0)));
  return whole.isWhole ? whole : trial::chooseWindows(file_, groups, count(kUsefulShare * share));
}

void Study::chooseConditionWindows() {
  const PruningState& pruning = planner_.pruning();
  const std::optional<Condition>& condition = pruning.query().condition;
  if (!condition) return;
  for (const uint32_t column : condition->columns) {
    const SchemaNode& node = file_.schema().column(column);
    if (node.maxRepetition == 0 && orderOf(node) != Order::None) conditionQueue_.push_back(column);
  }
  std::vector<uint32_t> groups = trial::allRowGroups(file_);
  const auto choose = [&] {
    conditionWindows_ = windowsFor(conditionQueue_, groups, 2 * budget_ / 5, kMaxConditionValues);
  };
  choose();
  // Where not every row can be read, those that may match tell most.
  const auto isRuledOut = [&](uint32_t group) { return !pruning.isInQuestion(group, true); };
  if (!conditionWindows_.isWhole && !std::ranges::all_of(groups, isRuledOut)) {
    std::erase_if(groups, isRuledOut);
    choose();
  }
  uint64_t rows = 0;
  for (const uint32_t group : groups) rows += file_.rowGroups()[group].numRows;
  condition_.emplace(*condition, pruning.query().rules, conditionWindows_, rows, file_.numRows());
}

/// All at once, so that the columns share round trips.
void Study::requestRemoteSample(Work& work) {
  if (std::exchange(hasRequested_, true) || !file_.source().remote) return;
  work.cost = {"a sample of pages for trials", sampleBudget(file_)};
  std::vector<Span> spans;
  for (const uint32_t column : conditionQueue_) trial::requestWindows(file_, conditionWindows_, column, spans);
  for (const uint32_t column : queue_) trial::requestWindows(file_, windows_, column, spans);
  Missing missing;
  uint64_t bytes = 0;
  for (const Span span : spans) {
    bytes += span.size();
    if (bytes > budget_) break;
    for (const Span part : work.missingFrom(file_.source(), span))
      missing.ranges.push_back({part, Phase::Data, work.cost->what, file_.source().id});
  }
  if (!missing.ranges.empty()) throw std::move(missing);
}

void Study::judgeCondition(Work& work) {
  while (!conditionQueue_.empty()) {
    if (!loader_) loader_.emplace(file_, conditionWindows_, conditionQueue_.back(), budget_ / 3);
    condition_->add(std::move(loader_->complete(work, budget_)));
    loader_.reset();
    conditionQueue_.pop_back();
  }
}

void Study::arrange() {
  const double rows = real(file_.numRows());
  if (condition_) {
    judged_ = condition_->columns();
    passingRowGroups_ = condition_->passingRowGroups();
  }
  const auto reach = [&](std::optional<uint32_t> sortColumn, uint64_t pieceRows) {
    return judged_.empty() ? trial::Reach::ofAll(rows, real(pieceRows)) : condition_->reach(sortColumn, pieceRows);
  };
  const uint64_t fewestRows = std::ranges::min(options_.groupRows);
  double least = kSortWorthTrying * reach({}, fewestRows).rows;
  for (const uint32_t column : judged_) {
    if (const double left = reach(column, fewestRows).rows; left < least) {
      least = left;
      sortColumn_ = column;
    }
  }
  for (const bool sorts : {false, true}) {
    if (sorts && !sortColumn_) break;
    const std::optional<uint32_t> column = sorts ? sortColumn_ : std::nullopt;
    for (const uint64_t groupRows : options_.groupRows) {
      Arrangement& each = arrangements_.emplace_back(column, groupRows, reach(column, groupRows));
      each.pages = writer().pageRows < groupRows ? reach(column, writer().pageRows) : each.groups;
      each.columns.resize(totals_.columns().size());
    }
  }
  condition_.reset();
  if (!sortColumn_) return;
  // The other columns follow its order, so it comes first.
  std::erase(queue_, *sortColumn_);
  queue_.push_back(*sortColumn_);
}

void Study::tryNarrowerType(const trial::ColumnValues& values, const trial::TrialOptions& options) {
  const uint32_t column = values.column->firstColumn;
  const uint64_t noticeable = std::max<uint64_t>(file_.source().size / 500, 16'000);
  if (options_.isExhaustive || totals_.columns()[column].stored < noticeable) return;
  const std::optional<trial::Conversion> narrower = trial::narrowerType(values);
  if (!narrower) return;
  const Compression compression = options.compressions.front();
  const double before = smallest(arrangements_[0].columns[column], compression);
  const double after =
      smallest(trial::tryColumn(narrower->values, {}, {options_.groupRows[0]}, options)[0], compression);
  if (after + real(noticeable) <= before)
    typeChanges_.push_back({column, narrower->name, rounded(before), rounded(after)});
}

void Study::tryLoaded(trial::ColumnValues& values) {
  const uint32_t column = values.column->firstColumn;
  if (column == sortColumn_) sortedRows_ = trial::sortedRows(values, trial::idsByValue(values));
  if (values.type == PhysicalType::Int96) values = trial::asMicroseconds(values);
  const ColumnTotals& totals = totals_.columns()[column];
  const double share = (real(totals.stored) / real(queuedBytes_ + 1) + 1 / real(queuedColumns_ + 1)) / 2;
  trial::TrialOptions options{.writer = writer(),
                              .compressions = compressions_,
                              .rows = file_.numRows(),
                              .effort = rounded(share * real(options_.isExhaustive ? kEffort / 4 : kEffort)),
                              .timesDecoding = options_.isExhaustive && trial::host.milliseconds != nullptr,
                              .rowsApart = windows_.rowsApart};
  const trial::RowOrder ownOrder;
  for (size_t first = 0; first < arrangements_.size(); first += options_.groupRows.size()) {
    auto trials = trial::tryColumn(values, first == 0 ? ownOrder : sortedRows_, options_.groupRows, options);
    for (size_t at = 0; at < trials.size(); ++at) arrangements_[first + at].columns[column] = std::move(trials[at]);
  }
  if (values.rows > 0) tryNarrowerType(values, options);
}

void Study::complete(Work& work) {
  requestRemoteSample(work);
  judgeCondition(work);
  if (arrangements_.empty()) arrange();
  while (!queue_.empty()) {
    const uint32_t column = queue_.back();
    if (!loader_) {
      uint64_t waiting = 1;
      for (const uint32_t each : queue_) waiting += totals_.columns()[each].stored;
      const double share = real(totals_.columns()[column].stored) / real(waiting);
      const bool takesAll = windows_.isWhole || column == sortColumn_;
      loader_.emplace(file_, windows_, column, takesAll ? budget_ : rounded(0.8 * share * real(budget_)));
    }
    tryLoaded(loader_->complete(work, budget_));
    loader_.reset();
    queue_.pop_back();
    work.spend(kEffort);
    work.checkpoint("Trying encodings and codecs", queuedColumns_ - std::min(queue_.size(), queuedColumns_),
                    queuedColumns_);
  }
}

}  // namespace underlay::advise
