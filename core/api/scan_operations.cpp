#include "api/operation.hpp"
#include "api/scan_params.hpp"
#include "api/translate.hpp"
#include "simulate/comparison.hpp"
#include "simulate/gap_curve.hpp"
#include "simulate/presets.hpp"
#include "simulate/reasons.hpp"

namespace underlay {
namespace {

/// The plan that was last simulated, so that asking for some of its reasons does not plan again.
struct LatestPlan {
  std::string key;
  std::shared_ptr<const ScanResult> result;
};

Planner::Stage lastStage(const ScanOptions& options) {
  return options.footerOnly ? Planner::Stage::Footer : Planner::Stage::Data;
}

protocol::PlanSummary summaryOf(const Plan& plan, const std::string& why = {}) {
  return {.request_count = plan.requests.size(),
          .bytes = plan.bytes,
          .elapsed_us = plan.elapsedUs,
          .waits = plan.waits,
          .strategy = translate(plan.strategy),
          .latency_us = plan.network.latencyUs,
          .bandwidth = plan.network.bandwidth,
          .why = unlessEmpty(why)};
}

protocol::RunResults resultsOf(const Run& run, const PruningState& pruning) {
  protocol::RunResults results{.matches = run.matches()};
  for (const Run::GroupCount& count : run.counts())
    results.row_groups.push_back({count.rowGroup, count.matches, count.passing});
  if (run.checksums().empty()) return results;
  results.checksums.emplace();
  for (const uint32_t column : pruning.query().columns) {
    const ColumnChecksum& checksum = run.checksums()[column];
    results.checksums->push_back({.column = pruning.file().schema().column(column).dottedName(),
                                  .values = checksum.values,
                                  .bytes = checksum.bytes,
                                  .sum = std::to_string(checksum.sum)});
  }
  return results;
}

class ScanJob {
 public:
  ScanJob(Call& call, const protocol::ScanListParams& params)
      : file_(call.file.readable()),
        params_(params),
        options_(scanOptions(params.scan, call.file.source().size)),
        planner_(plannerFor(file_, params.scan)) {
    if (params.scan.run) {
      run_.emplace(*planner_, options_, params.scan.checksum);
    } else if (options_.strategy.conditionFirst) {
      throwMisuse("needs-run",
                  "fetching the condition's columns first depends on their values, so the query must be run");
    } else if (params.scan.checksum) {
      throwMisuse("needs-run", "a checksum depends on the values, so the query must be run");
    } else {
      simulation_.emplace(*planner_, options_);
    }
  }

  protocol::ScanSummary operator()(Call& call, Lines<protocol::TracedRequest> lines) {
    Work& work = call.work;
    if (run_ && work.isSubjob()) {
      run_->runSubjob(work);
      return {};
    }
    if (!result_) plan(work);
    if (!effect_) effect_ = effect(work);
    if (!leastBytes_) leastBytes_ = leastBytes(work);
    const Span window =
        itemsIn({params_.from.value_or(0), params_.count.value_or(UINT64_MAX)}, result_->plan.requests.size());
    if (params_.requests && needed_.empty()) needed_ = result_->plan.neededBytes();
    for (next_ = std::max(next_, window.start); params_.requests && next_ < window.end;) {
      if (params_.requests->text() == "packed") {
        pack(work.output, window.end);
      } else {
        lines.add(requestAt(static_cast<size_t>(next_++)));
      }
      work.checkpoint("Listing requests", next_, window.end);
    }
    protocol::ScanSummary summary{.plan = summaryOf(result_->plan, result_->why)};
    summary.plan.effect = unlessEmpty(*effect_);
    if (*leastBytes_ < result_->plan.bytes) summary.plan.least_bytes = *leastBytes_;
    if (run_ && !options_.footerOnly) summary.run.emplace(resultsOf(*run_, planner_->pruning()));
    return summary;
  }

 private:
  void plan(Work& work) {
    if (run_) {
      result_ = std::make_shared<const ScanResult>(run_->run(work));
    } else {
      protocol::ScanParams asked = params_.scan;
      asked.explain.reset();
      auto& latest = file_.cache<LatestPlan>();
      if (const std::string key = json::write(asked); key != latest.key)
        latest = {key, std::make_shared<const ScanResult>(simulation_->run(work))};
      result_ = latest.result;
    }
    work.warnings = planner_->pruning().warnings();
    if (!options_.footerOnly) std::ranges::copy(planner_->pruning().faults(), std::back_inserter(work.faults));
  }

  /// What the plan would fetch if no row matched.
  uint64_t leastBytes(Work& work) const {
    const Plan& plan = result_->plan;
    if (run_ || !plan.strategy.asDuckDb || params_.scan.condition_first) return plan.bytes;
    Strategy strategy = plan.strategy;
    strategy.conditionFirst = true;
    return planner_->plan(work, strategy, plan.network, lastStage(options_)).bytes;
  }

  std::string effect(Work& work) const {
    const protocol::ScanParams& params = params_.scan;
    // A condition-first plan depends on the data, so the plans to compare it with would have to be run as well.
    if (!params.explain || result_->plan.strategy.conditionFirst) return "";
    const PlanComparison comparison(*planner_, result_->plan, lastStage(options_));
    if (!params.preset || params.explain->text() == "pruning") return comparison.againstNoPruning(work);
    const Preset preset = findPreset(*params.preset, file_.file.source().size);
    if (params.explain->text() == "options") return comparison.againstPreset(work, preset);
    return comparison.againstPreviousStep(work, preset, choicesOf(params));
  }

  /// As lib/packed-requests.ts reads them. Many at a time, since every pause is a round trip to the page.
  void pack(std::string& out, uint64_t end) {
    constexpr uint64_t kAtOnce = 1 << 17;
    using Fields = std::array<double, 8>;
    const Plan& plan = result_->plan;
    const auto first = static_cast<size_t>(next_);
    next_ = std::min(end, next_ + kAtOnce);
    size_t at = out.size();
    out.resize(at + static_cast<size_t>(next_ - first) * sizeof(Fields));
    for (size_t index = first; index < next_; ++index, at += sizeof(Fields)) {
      const Request& request = plan.requests[index];
      const Fields fields{
          static_cast<double>(request.span.start), static_cast<double>(request.span.end),
          static_cast<double>(request.startUs),    static_cast<double>(request.endUs),
          static_cast<double>(needed_[index]),     static_cast<double>(plan.rounds[request.round].phase),
          static_cast<double>(request.round),      static_cast<double>(request.connection)};
      std::memcpy(&out[at], fields.data(), sizeof fields);
    }
  }

  protocol::TracedRequest requestAt(size_t index) const {
    const Plan& plan = result_->plan;
    const Request& request = plan.requests[index];
    Reason reason = reasonFor(file_.file, plan, request);
    protocol::TracedRequest traced{.span = request.span,
                                   .phase = plan.rounds[request.round].phase,
                                   .round = request.round,
                                   .connection = request.connection,
                                   .start_us = request.startUs,
                                   .end_us = request.endUs,
                                   .needed = needed_[index],
                                   .why = std::move(reason.why),
                                   .label = std::move(reason.label)};
    if (request.span.empty()) traced.method = "HEAD";
    return traced;
  }

  LoadedFile& file_;
  const protocol::ScanListParams& params_;
  ScanOptions options_;
  std::shared_ptr<Planner> planner_;
  std::optional<Simulation> simulation_;
  std::optional<Run> run_;
  std::shared_ptr<const ScanResult> result_;
  std::optional<std::string> effect_;
  std::optional<uint64_t> leastBytes_;
  std::vector<uint64_t> needed_;
  uint64_t next_ = 0;
};

class GapCurveJob {
 public:
  GapCurveJob(Call& call, const protocol::ScanParams& params)
      : options_(scanOptions(params, call.file.source().size)),
        planner_(plannerFor(call.file.readable(), params)),
        curve_(*planner_, options_.strategy, options_.network, lastStage(options_)) {}

  protocol::GapCurve operator()(Call& call) {
    curve_.run(call.work, [&](const Plan& plan) { points_.push_back(summaryOf(plan)); });
    return {std::move(points_), options_.network.breakEven()};
  }

 private:
  ScanOptions options_;
  std::shared_ptr<Planner> planner_;
  GapCurve curve_;
  std::vector<protocol::PlanSummary> points_;
};

protocol::PresetList listPresets(Call& call, const protocol::Nothing& /*params*/) {
  protocol::PresetList list;
  for (const Preset& preset : presets(call.file.source().size))
    list.presets.push_back(
        {std::string(preset.name), preset.family, std::string(preset.title), std::string(preset.about)});
  return list;
}

protocol::FirstRead firstRead(Call& /*call*/, const protocol::FirstReadParams& params) {
  const ScanOptions options = scanOptions(params.scan, params.file_size.value_or(kLongestMetadataRead));
  return {options.strategy.size,
          std::min(firstTail(options.strategy, options.search, options.network), kLongestMetadataRead),
          options.network.bandwidth};
}

}  // namespace

BeginJob findScanOperation(std::string_view name) {
  static constexpr protocol::ScanOperations kTable{
      .scan = Resumable<ScanJob>(),
      .gap_curve = Resumable<GapCurveJob>(),
      .presets = Stateless<listPresets>(),
      .first_read = Stateless<firstRead>(),
  };
  return findIn(kTable, name);
}

}  // namespace underlay
