#include "analysis/advise/adviser.hpp"
#include "api/operations.hpp"
#include "api/sizes.hpp"

namespace underlay {
namespace {

using advise::Advice;

Json namesOf(const File& file, const advise::Columns& columns) {
  Json names = Json::array();
  for (const uint32_t column : columns) names.emplace_back(file.schema().column(column).dottedName());
  return names;
}

Json orNull(const std::string& words) { return words.empty() ? Json() : Json(words); }

Json jsonOf(const File& file, const Advice& advice) {
  constexpr std::array kMeasures{"file_bytes", "footer_bytes", "page_header_bytes",
                                 "read_bytes", "requests",     "elapsed_us"};
  Json json;
  json["code"] = advice.code;
  json["message"] = advice.message;
  json["column"] = advice.columns.empty() ? Json() : Json(file.schema().column(advice.columns[0]).dottedName());
  json["columns"] = namesOf(file, advice.columns);
  json["title"] = advice.title;
  Json& evidence = json["evidence"] = Json::array();
  for (const advise::Evidence& fact : advice.evidence) {
    Json& entry = evidence.emplace_back();
    entry["text"] = fact.text;
    entry["path"] = fact.path;
  }
  Json& estimates = json["estimates"] = Json::array();
  for (const advise::Estimate& estimate : advice.estimates) {
    Json& entry = estimates.emplace_back();
    entry["measure"] = kMeasures[static_cast<size_t>(estimate.measure)];
    entry["before"] = estimate.before;
    entry["after"] = estimate.after;
  }
  json["model"] = orNull(advice.model);
  const auto addRemedy = [&](const char* writer, const advise::Remedy& remedy) {
    Json& entry = json["writers"][writer];
    entry["option"] = orNull(remedy.option);
    entry["note"] = orNull(remedy.note);
  };
  addRemedy("pyarrow", advice.remedies.pyarrow);
  addRemedy("duckdb", advice.remedies.duckdb);
  addRemedy("polars", advice.remedies.polars);
  addRemedy("spark", advice.remedies.spark);
  return json;
}

class AdviseJob {
 public:
  AdviseJob(Work& /*work*/, FileState& session, const Json& params) : open_(session.readable()) {
    const auto typed = [&](const char* name) { return optionalParam<std::string>(params, name).value_or(""); };
    adviser_.emplace(open_.file, parseQuery(open_.file.schema(), typed("columns"), typed("where")));
  }

  Json operator()(Work& work) {
    const File& file = open_.file;
    const std::vector<Advice> items = adviser_->advise(work, totalsOf(work, open_));
    Json result;
    Json& advice = result["advice"] = Json::array();
    for (const Advice& item : items) advice.push_back(jsonOf(file, item));
    result["unseen"] = namesOf(file, adviser_->unseen());
    return result;
  }

 private:
  LoadedFile& open_;
  std::optional<advise::Adviser> adviser_;
};

}  // namespace

Operations adviceOperations() {
  static constexpr Operation kAdviceOperations[] = {{"advise", resumable<AdviseJob>}};
  return kAdviceOperations;
}

}  // namespace underlay
