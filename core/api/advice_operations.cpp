#include "analysis/advise/what_if.hpp"
#include "api/operation.hpp"
#include "api/scan_params.hpp"
#include "api/sizes.hpp"
#include "api/translate.hpp"
#include "protocol/advise.hpp"
#include "prune/engine_query.hpp"
#include "text/format.hpp"

// In `advise`, so that tools/split-module.ts leaves all of it out of the first load.
namespace underlay::advise {
namespace {

std::vector<std::string> namesOf(const File& file, const Columns& columns) {
  std::vector<std::string> names;
  for (const uint32_t column : columns) names.push_back(file.schema().column(column).dottedName());
  return names;
}

protocol::Advice adviceLine(const File& file, const Advice& advice) {
  const auto remedyOf = [](const Remedy& remedy) {
    return protocol::WriterRemedy{unlessEmpty(remedy.option), unlessEmpty(remedy.note)};
  };
  protocol::Advice line{.code = std::string(advice.code),
                        .message = advice.message,
                        .columns = namesOf(file, advice.columns),
                        .title = std::string(advice.title),
                        .model = unlessEmpty(advice.model),
                        .writers = {.pyarrow = remedyOf(advice.remedies.pyarrow),
                                    .duckdb = remedyOf(advice.remedies.duckdb),
                                    .polars = remedyOf(advice.remedies.polars),
                                    .spark = remedyOf(advice.remedies.spark)}};
  if (!line.columns.empty()) line.column = line.columns[0];
  for (const Evidence& fact : advice.evidence) line.evidence.push_back({fact.text, fact.path});
  for (const Estimate& estimate : advice.estimates)
    line.estimates.push_back({estimate.measure, estimate.before, estimate.after});
  return line;
}

std::vector<protocol::Estimate> planEstimates(Adviser& adviser) {
  using enum Estimate::Measure;
  const Candidate& chosen = adviser.decision()->chosen;
  std::vector<protocol::Estimate> estimates{{FileBytes, adviser.review().size(), chosen.rewrite.fileBytes}};
  if (!adviser.query().condition) return estimates;
  const Plan& before = adviser.presentRead();
  const Plan& after = chosen.read.plan;
  estimates.push_back({ReadBytes, before.bytes, after.bytes});
  estimates.push_back({Requests, before.requests.size(), after.requests.size()});
  estimates.push_back({Microseconds, before.elapsedUs, after.elapsedUs});
  return estimates;
}

protocol::RewritePlan planOf(Adviser& adviser) {
  const Review& review = adviser.review();
  const Decision& decision = *adviser.decision();
  const Rewrite& rewrite = decision.chosen.rewrite;
  const File& file = review.file;
  protocol::RewritePlan plan{.writer = adviser.study()->writer().name,
                             .estimates = planEstimates(adviser),
                             .model = unlessEmpty(adviser.query().condition ? modelName(adviser.reader()) : ""),
                             .codec = rewrite.compression,
                             .row_group_rows = rewrite.arrangement->groupRows,
                             .sort_by = rewrite.arrangement->sortColumn,
                             .version2 = rewrite.version2,
                             .dictionary_entries = rewrite.dictionaryEntries,
                             .dictionary_bytes = rewrite.dictionaryBytes,
                             .page_index = rewrite.pageIndex,
                             .pages_v2 = review.samples[0].isVersion2,
                             .checksums = review.samples[0].hasChecksum,
                             .encrypted = file.encryption().has_value(),
                             .sampled = real(adviser.study()->sampledRows()) / real(file.numRows()),
                             .smallest_bytes = decision.smallestBytes};
  for (uint32_t index = 0; index < rewrite.columns.size(); ++index) {
    const SchemaNode& column = file.schema().column(index);
    const ColumnChoice& choice = rewrite.columns[index];
    plan.columns.push_back({.path = column.path(),
                            .physical_type = nameOf(column.physical()),
                            .logical_type = nameOf(column.logical),
                            .encoding = nameOf(choice.encoding),
                            .codec = choice.compression,
                            .statistics = choice.statistics,
                            .filter_values = choice.filterValues});
  }
  for (const SortingColumn& sorting : file.rowGroups()[0].sortingColumns)
    plan.declared_order.push_back({sorting.column, sorting.descending, sorting.nullsFirst});
  for (const Candidate& each : decision.candidates) {
    plan.layouts.push_back({.row_group_rows = each.rewrite.arrangement->groupRows,
                            .sorted = each.rewrite.arrangement->sortColumn.has_value(),
                            .page_index = each.features.pageIndex,
                            .bloom = !each.features.newFilters.empty(),
                            .file_bytes = each.rewrite.fileBytes,
                            .read_bytes = each.read.plan.bytes});
  }
  return plan;
}

protocol::WhatIf whatIfLine(const WhatIf& choice) {
  protocol::WhatIf line{.sorted = choice.isSorted,
                        .codec = choice.compression,
                        .encoding = choice.policy,
                        .file_bytes = choice.fileBytes,
                        .read_bytes = choice.read.bytes,
                        .requests = choice.read.requests.size(),
                        .ends_us = {0, 0, 0},
                        .decode_us = rounded(1000 * choice.decodeMilliseconds)};
  for (const Request& request : choice.read.requests) {
    for (uint64_t& end : std::span(line.ends_us).subspan(static_cast<size_t>(choice.read.rounds[request.round].phase)))
      end = std::max(end, request.endUs);
  }
  return line;
}

Adviser adviserFor(const File& file, const protocol::QueryParams& params, const std::optional<std::string>& preset,
                   AdviserOptions options) {
  options.reader = {findPreset(preset.value_or("pyarrow"), file.source().size), preset.has_value()};
  Query query = queryOf(file.schema(), params);
  if (preset && query.condition) adaptToEngine(query, file, options.reader.preset.rules);
  return {file, std::move(query), options};
}

class AdviseJob {
 public:
  AdviseJob(Call& call, const protocol::AdviceParams& params)
      : adviser_(adviserFor(call.file.readable().file, params.query, params.preset,
                            {.writer = static_cast<trial::WriterName>(params.writer ? params.writer->index : 0),
                             .runsTrials = !params.footer_only})) {}

  protocol::AdviceSummary operator()(Call& call, Lines<protocol::Advice> lines) {
    LoadedFile& open = call.file.opened();
    adviser_.complete(call.work, totalsOf(call.work, open));
    for (const Advice& advice : adviser_.review().advice) lines.add(adviceLine(open.file, advice));
    protocol::AdviceSummary summary{.unseen = namesOf(open.file, adviser_.unseen()),
                                    .sample_bytes = sampleBudget(open.file)};
    if (adviser_.study() == nullptr) return summary;
    summary.plan = planOf(adviser_);
    for (const TypeChange& change : adviser_.study()->typeChanges())
      summary.type_changes.push_back(
          {namesOf(open.file, {change.column})[0], change.type, change.before, change.after});
    return summary;
  }

 private:
  Adviser adviser_;
};

class WhatIfJob {
 public:
  WhatIfJob(Call& call, const protocol::WhatIfParams& params)
      : adviser_(adviserFor(call.file.readable().file, params.query, params.preset,
                            {.exhaustiveGroupRows = groupRowsOf(call.file.readable().file, params)})) {}

  protocol::WhatIfTable operator()(Call& call) {
    LoadedFile& open = call.file.opened();
    adviser_.complete(call.work, totalsOf(call.work, open));
    if (adviser_.study() == nullptr) throwMisuse("bad-request", "the file has no pages to try");
    const std::vector<Arrangement>& arrangements = adviser_.study()->arrangements();
    const std::vector<WhatIf> all = whatIfs(adviser_);
    protocol::WhatIfTable table{.row_group_rows = arrangements[0].groupRows,
                                .model = modelName(adviser_.reader()),
                                .present = whatIfLine(all[0])};
    if (const auto column = arrangements.back().sortColumn) table.sort_by = namesOf(open.file, {*column})[0];
    for (const WhatIf& choice : std::span(all).subspan(1)) table.choices.push_back(whatIfLine(choice));
    for (uint32_t column = 0; column < arrangements[0].columns.size(); ++column) {
      protocol::TriedColumn tried{namesOf(open.file, {column})[0], adviser_.review().column(column).stored};
      for (const trial::Outcome& outcome : arrangements[0].columns[column].outcomes) {
        for (uint8_t number = 0; number < trial::kCompressions; ++number) {
          const auto codec = static_cast<trial::Compression>(number);
          tried.trials.push_back({nameOf(outcome.encoding), outcome.fallsBack, codec, rounded(outcome.bytes[codec]),
                                  rounded(1000 * outcome.decodeMilliseconds[codec])});
        }
      }
      if (!tried.trials.empty()) table.columns.push_back(std::move(tried));
    }
    return table;
  }

 private:
  static uint64_t groupRowsOf(const File& file, const protocol::WhatIfParams& params) {
    // Each choice simulates a read of every chunk.
    constexpr uint64_t kMaxChunks = 250'000;
    const uint64_t rows = params.row_group_rows.value_or(0);
    const uint64_t groups = rows > 0 ? file.numRows() / rows : file.rowGroups().size();
    if (real(groups) * real(file.schema().columns().size()) > kMaxChunks)
      throwMisuse("bad-request",
                  format("trying every choice takes a layout of at most {} chunks", grouped(kMaxChunks)));
    return rows;
  }

  Adviser adviser_;
};

}  // namespace
}  // namespace underlay::advise

namespace underlay {

BeginJob findAdviceOperation(std::string_view name) {
  static constexpr protocol::AdviceOperations kTable{
      .advise = Resumable<advise::AdviseJob>(),
      .what_if = Resumable<advise::WhatIfJob>(),
  };
  return findIn(kTable, name);
}

}  // namespace underlay
