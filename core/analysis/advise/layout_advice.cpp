// Puts into words what the plan changes in the order of rows, row groups, indexes and filters.

#include <cmath>

#include "analysis/advise/decision.hpp"
#include "analysis/advise/filter_rules.hpp"
#include "analysis/advise/remedies.hpp"
#include "text/format.hpp"
#include "values/value_text.hpp"

namespace underlay::advise {
namespace {

class LayoutAdviser {
 public:
  LayoutAdviser(Review& review, const Study& study, Decision& decision, const PruningState& pruning,
                const Reader& reader, const Plan& present)
      : review_(review),
        study_(study),
        decision_(decision),
        pruning_(pruning),
        reader_(reader),
        present_(present),
        own_(study.arrangements()[0]),
        planned_(*decision.chosen.rewrite.arrangement) {
    for (uint32_t group = 0; group < review.file.rowGroups().size(); ++group) {
      if (pruning.isInQuestion(group, true)) kept_.push_back(group);
    }
  }

  void run() {
    if (!reader_.isNamed) addPageIndexForOtherEngines();
    adviseOnInt96();
    if (planned_.sortColumn) adviseSorting(*planned_.sortColumn);
    if (planned_.groupRows != own_.groupRows) adviseRegrouping();
    const Features& features = decision_.chosen.features;
    if (features.pageIndex && !review_.wishes.pageIndex) advisePageIndex();
    if (!features.newFilters.empty()) {
      addEstimates(adviseFilters(features.newFilters, planned_, without(planned_, {features.pageIndex})), own_,
                   {.newFilters = features.newFilters});
    } else if (!reader_.isNamed) {
      offerFiltersForOtherEngines();
    }
  }

 private:
  using Measure = Estimate::Measure;

  /// What the plan would come to with one change left out, as a sentence.
  std::string without(const Arrangement& arrangement, const Features& features) const {
    for (const Candidate& each : decision_.candidates) {
      if (each.rewrite.arrangement != &arrangement || each.features.newFilters != features.newFilters) continue;
      if (reader_.isNamed && each.features.pageIndex != features.pageIndex) continue;
      return format(" Without this, the plan would read {} of a file of {}.", byteSize(each.read.plan.bytes),
                    byteSize(each.rewrite.fileBytes));
    }
    return "";
  }
  std::string without(std::optional<uint32_t> sortColumn, uint64_t groupRows) const {
    return readsClearlyLess() ? without(arranged(sortColumn, groupRows), decision_.chosen.features) : "";
  }

  const Arrangement& arranged(std::optional<uint32_t> sortColumn, uint64_t groupRows) const {
    return *std::ranges::find_if(study_.arrangements(), [&](const Arrangement& each) {
      return each.sortColumn == sortColumn && each.groupRows == groupRows;
    });
  }

  /// False where the engine's first request takes most of the file anyway.
  bool readsClearlyLess() const { return 4 * decision_.chosen.read.plan.bytes <= 3 * present_.bytes; }

  bool isInt96(uint32_t column) const { return review_.file.schema().column(column).physical() == PhysicalType::Int96; }

  /// The gain and the price of one change made alone. Many gain only together, which the plan's own estimate shows.
  void addEstimates(Advice& advice, const Arrangement& arrangement, const Features& features = {}) const {
    // In a file that one tail can hold, any saving is only of bytes that the engine fetches twice.
    constexpr uint64_t kUsualTail = 64 << 10;
    if (review_.size() <= kUsualTail) return;
    // Every trial stores INT96 as INT64, so it cannot tell what another change would do without that one.
    const bool needsInt64 = std::ranges::any_of(study_.judgedColumns(), [&](uint32_t each) { return isInt96(each); });
    const bool isThatChange = advice.code == "int96-timestamps";
    if (study_.judgedColumns().empty() || !readsClearlyLess() || needsInt64 != isThatChange) return;
    const Rewrite alone = faithfulRewrite(review_, study_, arrangement, features);
    const Plan after = simulateRead(review_, study_, alone, pruning_.query(), reader_.preset.strategy).plan;
    const uint64_t baseline = isThatChange ? review_.size() : faithfulRewrite(review_, study_, own_, {}).fileBytes;
    advice.estimates.clear();
    if (10 * after.bytes <= 9 * present_.bytes) {
      advice.estimates = {{Measure::ReadBytes, present_.bytes, after.bytes},
                          {Measure::Requests, present_.requests.size(), after.requests.size()},
                          {Measure::Microseconds, present_.elapsedUs, after.elapsedUs}};
      advice.model = modelName(reader_);
    }
    advice.estimates.push_back(
        {Measure::FileBytes, review_.size(), rounded(real(review_.size()) * real(alone.fileBytes) / real(baseline))});
    std::erase_if(advice.estimates, [](const Estimate& each) { return each.before == each.after; });
  }

  void adviseOnInt96() {
    constexpr uint64_t kSmallestWorthIt = 64'000;
    Columns columns;
    for (const SchemaNode* column : review_.file.schema().columns()) {
      if (isInt96(column->firstColumn)) columns.push_back(column->firstColumn);
    }
    const auto isJudged = [&](uint32_t column) { return std::ranges::contains(study_.judgedColumns(), column); };
    const bool isInCondition = std::ranges::any_of(columns, isJudged);
    if (columns.empty() || (review_.size() < kSmallestWorthIt && !isInCondition)) return;
    Advice& advice = review_.add("int96-timestamps", "INT96 timestamps have no usable bounds",
                                 format("Readers cannot skip by {}, in any order. The plan stores INT64 microseconds, "
                                        "which have bounds and take delta encoding.",
                                        review_.namesOf(columns)),
                                 isInCondition ? 1.1 : 0.05);
    advice.evidence.push_back({review_.nameOf(columns[0]) + " is INT96",
                               paths::schemaElement(review_.file.schema().column(columns[0]).index)});
    advice.remedies = remedies::microseconds();
    advice.columns = std::move(columns);
    if (isInCondition) addEstimates(advice, own_);
  }

  void adviseSorting(uint32_t column) {
    const SchemaNode& node = review_.file.schema().column(column);
    const std::string name = review_.nameOf(column);
    const Arrangement& unsorted = arranged({}, planned_.groupRows);
    const uint64_t groups = rounded(std::ceil(real(review_.file.numRows()) / real(planned_.groupRows)));
    Advice& advice = review_.add(
        "overlapping-ranges", "Sorting would let readers skip",
        format("The ranges of {} overlap: in row groups of {}, the condition leaves {} of {} to read. Sorted by {}, it "
               "would leave {}.{}",
               name, plural(planned_.groupRows, "row"), rounded(unsorted.groups.pieces), grouped(groups), name,
               rounded(planned_.groups.pieces), without({}, planned_.groupRows)),
        1);
    for (const uint32_t group : std::span(kept_).first(std::min(kept_.size(), kMaxEvidence))) {
      const Chunk chunk = review_.file.chunk({group, column});
      if (chunk.fault || chunk.encrypted()) continue;
      const Bounds bounds = trustedBounds(review_.file, node, readStatistics(chunk.statistics), &chunk);
      if (!bounds.min || !bounds.max) continue;
      advice.evidence.push_back({format("Row group {} runs from {} to {}", group, quotedValue(node, *bounds.min),
                                        quotedValue(node, *bounds.max)),
                                 chunk.metadataPath() + "/statistics"});
    }
    advice.columns = {column};
    advice.remedies = remedies::sortBy(review_, column);
    addEstimates(advice, arranged(column, own_.groupRows));
  }

  void adviseRegrouping() {
    for (const char* code : {"small-row-groups", "large-row-groups"}) review_.withdraw(code);
    const uint64_t presentRows = review_.largestGroupRows();
    const bool shrinks = planned_.groupRows < presentRows;
    const bool isForReading = !study_.judgedColumns().empty();
    const uint64_t bytes = decision_.chosen.rewrite.fileBytes;
    const uint64_t saving = rounded(real(decision_.candidates[0].rewrite.fileBytes) - real(bytes));
    Advice& advice = review_.add(
        shrinks ? "large-row-groups" : "small-row-groups",
        shrinks ? "Row groups are too large" : "Row groups are too small",
        isForReading
            ? format("In row groups of {}, the condition would leave {} to read.{}", plural(planned_.groupRows, "row"),
                     plural(rounded(planned_.groups.rows), "row"), without(planned_.sortColumn, own_.groupRows))
            : format("Row groups of {} would repeat dictionaries and metadata less often.",
                     plural(planned_.groupRows, "row")),
        isForReading ? 0.95 : review_.share(saving));
    advice.evidence.push_back({"Row group 0 has " + plural(review_.file.rowGroups()[0].numRows, "row"),
                               paths::rowGroupInFooter(0) + "/num_rows"});
    advice.remedies = remedies::rowGroupRows(planned_.groupRows);
    if (!isForReading)
      advice.estimates.push_back(
          {Measure::FileBytes, review_.size(), review_.size() - std::min(saving, review_.size())});
    addEstimates(advice, arranged({}, planned_.groupRows));
  }

  void addPageIndexForOtherEngines() {
    Candidate& chosen = decision_.chosen;
    if (study_.judgedColumns().empty() || study_.writer().name != trial::WriterName::Pyarrow ||
        chosen.rewrite.pageIndex || planned_.pages.rows == 0 || 2 * planned_.pages.rows > planned_.groups.rows)
      return;
    chosen.features.pageIndex = chosen.rewrite.pageIndex = true;
    measure(review_, study_, chosen.rewrite);
  }

  void advisePageIndex() {
    Advice& advice =
        addPageIndexAdvice(review_, planned_.sortColumn.value_or(study_.judgedColumns()[0]),
                           format("Pages' bounds would leave {} of the {} that row groups' bounds leave",
                                  grouped(rounded(planned_.pages.rows)), plural(rounded(planned_.groups.rows), "row")),
                           0.4);
    if (reader_.isNamed) addEstimates(advice, own_, {.pageIndex = true});
  }

  Advice& adviseFilters(const Columns& columns, const Arrangement& arrangement, const std::string& remark) {
    Advice& advice = review_.add(
        "no-bloom-filter", "A Bloom filter would rule out row groups",
        format(
            "The condition looks up single values of {}. Bounds leave {} to read, and Bloom filters would leave {}.{}",
            review_.namesOf(columns), plural(rounded(arrangement.groups.pieces), "row group"),
            rounded(arrangement.groups.filteredPieces), remark),
        0.9);
    const double rows = real(std::min(arrangement.groupRows, review_.file.numRows()));
    std::vector<remedies::FilterSize> sizes;
    uint64_t bytes = 0;
    for (const uint32_t column : columns) {
      const trial::ColumnTrial& trial = arrangement.columns[column];
      sizes.push_back({column, rounded(valuesToSizeFor(trial.dictionaryEntries, rows * trial.valuesPerRow))});
      bytes += bloomFilterBytes(sizes.back().distinct) * rounded(std::ceil(real(review_.file.numRows()) / rows));
    }
    const std::string name = review_.nameOf(columns[0]);
    const ChunkId chunk{review_.column(columns[0]).fullestGroup, columns[0]};
    advice.evidence.push_back(
        {format("A chunk of {} has no bloom_filter_offset", name), review_.file.chunk(chunk).metadataPath()});
    if (const ColumnSample* sample = review_.sampleOf(columns[0]); sample != nullptr && !sample->pagePath.empty()) {
      advice.evidence.push_back(
          {format("{} hold up to {}", plural(rounded(rows), "row"),
                  plural(rounded(arrangement.columns[columns[0]].dictionaryEntries), "distinct value")),
           sample->pagePath});
    }
    advice.columns = columns;
    advice.estimates.push_back({Measure::FileBytes, review_.size(), review_.size() + bytes});
    advice.remedies = remedies::bloomFilters(review_, sizes);
    return advice;
  }

  /// With no engine named, filters are an alternative to the plan's sort, and not a part of the plan.
  void offerFiltersForOtherEngines() {
    Columns columns = filterableColumns(pruning_.query(), study_);
    std::erase_if(columns, [&](uint32_t column) { return review_.column(column).withBloomFilter > 0; });
    if (!planned_.sortColumn || columns.empty() || own_.groups.pieces < 2 * std::round(own_.groups.filteredPieces) + 1)
      return;
    adviseFilters(
        columns, own_,
        " This is for rows that cannot be sorted, and for Spark, Trino, DuckDB or DataFusion. It is in the plan "
        "only if such an engine is named.");
  }

  Review& review_;
  const Study& study_;
  Decision& decision_;
  const PruningState& pruning_;
  const Reader& reader_;
  const Plan& present_;
  const Arrangement& own_;
  const Arrangement& planned_;
  /// The row groups that today's statistics leave to be read.
  std::vector<uint32_t> kept_;
};

}  // namespace

void adviseOnLayout(Review& review, const Study& study, Decision& decision, const PruningState& pruning,
                    const Reader& reader, const Plan& present) {
  LayoutAdviser(review, study, decision, pruning, reader, present).run();
}

}  // namespace underlay::advise
