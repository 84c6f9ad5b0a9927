#include "api/operations.hpp"
#include "api/scan_params.hpp"
#include "json/string.hpp"
#include "simulate/comparison.hpp"
#include "simulate/gap_curve.hpp"
#include "simulate/presets.hpp"
#include "simulate/reasons.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

/// The plan that was last simulated, so that asking for some of its reasons does not plan again.
struct LatestPlan {
  std::string key;
  std::shared_ptr<const ScanResult> result;
};

std::string planKey(Json params) {
  for (const char* name : {"requests", "from", "count", "explain"}) params.erase(name);
  return dump(params);
}

Planner::Stage lastStage(const ScanOptions& options) {
  return options.footerOnly ? Planner::Stage::Footer : Planner::Stage::Data;
}

Json summaryOf(const Plan& plan, const std::string& why = {}) {
  Json json;
  json["request_count"] = plan.requests.size();
  json["bytes"] = plan.bytes;
  json["elapsed_us"] = plan.elapsedUs;
  json["waits"] = plan.waits;
  json["strategy"] = strategyToJson(plan.strategy);
  json["latency_us"] = plan.network.latencyUs;
  json["bandwidth"] = plan.network.bandwidth;
  json["why"] = why.empty() ? Json() : Json(why);
  return json;
}

void addRunResults(Json& json, const Run& run, const PruningState& pruning, bool checksums) {
  json["matches"] = run.matches();
  json["row_groups"] = Json::array();
  for (const Run::GroupCount& count : run.counts()) {
    json["row_groups"].push_back(
        object({{"row_group", count.rowGroup}, {"matches", count.matches}, {"passing", count.passing}}));
  }
  if (!checksums) return;
  json["checksums"] = Json::array();
  for (const uint32_t column : pruning.query().columns) {
    const ColumnChecksum& checksum = run.checksums()[column];
    json["checksums"].push_back(object({{"column", pruning.file().schema().column(column).dottedName()},
                                        {"values", checksum.values},
                                        {"bytes", checksum.bytes},
                                        {"sum", std::to_string(checksum.sum)}}));
  }
}

class Scan {
 public:
  Scan(Work& /*work*/, FileState& session, const Json& params)
      : file_(session.readable()),
        params_(params),
        options_(scanOptions(params, session.source.size)),
        planner_(plannerFor(file_, params)) {
    checksums_ = optionalParam<bool>(params, "checksum").value_or(false);
    if (optionalParam<bool>(params, "run").value_or(false)) {
      run_.emplace(*planner_, options_, checksums_);
    } else if (options_.strategy.conditionFirst) {
      throwMisuse("needs-run",
                  "fetching the condition's columns first depends on their values, so the query must be run");
    } else {
      simulation_.emplace(*planner_, options_);
    }
  }

  Json operator()(Work& work) {
    if (!result_) plan(work);
    if (!effect_) effect_ = effect(work);
    const std::string form = optionalParam<std::string>(params_, "requests").value_or("none");
    const uint64_t total = result_->plan.requests.size();
    const Span window = params_.contains("from") ? windowParam(params_, total) : Span{0, total};
    if (form != "none" && needed_.empty()) needed_ = result_->plan.neededBytes();
    for (next_ = std::max(next_, window.start); form != "none" && next_ < window.end;) {
      if (form == "packed") {
        pack(work.output, window.end);
      } else {
        writeRequest(work.output, static_cast<size_t>(next_++));
      }
      work.checkpoint("Listing requests", next_, window.end);
    }
    Json json = summaryOf(result_->plan, result_->why);
    if (!effect_->empty()) json["effect"] = *effect_;
    if (run_ && !options_.footerOnly) addRunResults(json, *run_, planner_->pruning(), checksums_);
    return json;
  }

 private:
  void plan(Work& work) {
    if (run_) {
      result_ = std::make_shared<const ScanResult>(run_->run(work));
    } else {
      auto& latest = file_.cache<LatestPlan>();
      if (const std::string key = planKey(params_); key != latest.key)
        latest = {key, std::make_shared<const ScanResult>(simulation_->run(work))};
      result_ = latest.result;
    }
    work.warnings = planner_->pruning().warnings();
    if (!options_.footerOnly) std::ranges::copy(planner_->pruning().faults(), std::back_inserter(work.faults));
  }

  std::string effect(Work& work) const {
    const std::optional<std::string> against = optionalParam<std::string>(params_, "explain");
    // A condition-first plan depends on the data, so the plans to compare it with would have to be run as well.
    if (!against || result_->plan.strategy.conditionFirst) return "";
    const PlanComparison comparison(*planner_, result_->plan, lastStage(options_));
    const std::optional<std::string> name = optionalParam<std::string>(params_, "preset");
    if (!name || *against == "pruning") return comparison.againstNoPruning(work);
    const Preset preset = findPreset(*name, file_.file.source().size);
    if (*against == "options") return comparison.againstPreset(work, preset);
    return comparison.againstPreviousStep(work, preset, choicesOf(params_));
  }

  /// Many at a time, since every pause is a round trip to the page.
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

  /// By hand, since a plan may have a million.
  void writeRequest(std::string& out, size_t index) const {
    const Plan& plan = result_->plan;
    const Request& request = plan.requests[index];
    const Reason reason = reasonFor(file_.file, plan, request);
    out += format(
        R"({{"method":"{}","start":{},"end":{},"phase":"{}","round":{},"connection":{},"start_us":{},"end_us":{},"needed":{},"why":)",
        std::string_view(request.span.empty() ? "HEAD" : "GET"), request.span.start, request.span.end,
        nameOf(plan.rounds[request.round].phase), request.round, request.connection, request.startUs, request.endUs,
        needed_[index]);
    appendJsonString(out, asBytes(reason.why));
    out += R"(,"label":)";
    appendJsonString(out, asBytes(reason.label));
    out += "}\n";
  }

  LoadedFile& file_;
  const Json& params_;
  ScanOptions options_;
  std::shared_ptr<Planner> planner_;
  bool checksums_ = false;
  std::optional<Simulation> simulation_;
  std::optional<Run> run_;
  std::shared_ptr<const ScanResult> result_;
  std::optional<std::string> effect_;
  std::vector<uint64_t> needed_;
  uint64_t next_ = 0;
};

class GapCurveJob {
 public:
  GapCurveJob(Work& /*work*/, FileState& session, const Json& params)
      : options_(scanOptions(params, session.source.size)),
        planner_(plannerFor(session.readable(), params)),
        curve_(*planner_, options_.strategy, options_.network, lastStage(options_)) {}

  Json operator()(Work& work) {
    curve_.run(work, [&](const Plan& plan) { points_.push_back(summaryOf(plan)); });
    return object({{"points", points_}, {"break_even", options_.network.breakEven()}});
  }

 private:
  ScanOptions options_;
  std::shared_ptr<Planner> planner_;
  GapCurve curve_;
  Json points_ = Json::array();
};

Json listPresets(Work& /*work*/, FileState& session, const Json& /*params*/) {
  constexpr std::array kFamilies{"layout", "query", "engine", "best"};
  Json list = Json::array();
  for (const Preset& preset : presets(session.source.size)) {
    list.push_back(object({{"name", preset.name},
                           {"family", kFamilies[static_cast<size_t>(preset.family)]},
                           {"title", preset.title},
                           {"about", preset.about}}));
  }
  return object({{"presets", list}});
}

Json firstRead(Work& /*work*/, FileState& /*session*/, const Json& params) {
  const uint64_t size = optionalParam<uint64_t>(params, "file_size").value_or(kLongestMetadataRead);
  const ScanOptions options = scanOptions(params, size);
  return object(
      {{"discovery", strategyToJson(options.strategy)["size"]},
       {"tail", std::min(firstTail(options.strategy, options.search, options.network), kLongestMetadataRead)}});
}

constexpr Operation kScanOperations[] = {
    {"scan", resumable<Scan>},
    {"gap_curve", resumable<GapCurveJob>},
    {"presets", stateless<listPresets>},
    {"first_read", stateless<firstRead>},
};

}  // namespace

Operations scanOperations() { return kScanOperations; }

}  // namespace underlay
