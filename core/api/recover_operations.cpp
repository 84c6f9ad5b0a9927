#include "analysis/recover/recovery.hpp"
#include "api/operations.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

using recover::Recovery;

std::optional<FileUse> siblingParam(const EngineState& engine, const Json& params) {
  if (params.value("like", Json()).is_null()) return std::nullopt;
  return FileUse(engine, params.at("like").get<FileId>());
}

Recovery::Request recoveryRequest(const Json& params, const std::optional<FileUse>& sibling) {
  const auto count = [&](const char* name) {
    return params.value(name, Json()).is_null() ? std::nullopt : std::optional(countParam(params, name));
  };
  return {.sibling = sibling ? &sibling->require().opened().file : nullptr,
          .rowGroupRows = count("row_group_rows"),
          .part = count("part"),
          .force = params.value("force", false)};
}

Json piece(const char* from, Span span) {
  Json json = span;
  json["from"] = from;
  return json;
}

/// The new bytes go to the job's output.
Json recipeOf(Work& work, const Recovery& recovery) {
  const recover::NewFile& file = recovery.newFile();
  work.output = std::string(kMagic) + recovery.tail();
  uint64_t size = work.output.size();
  Json pieces = Json::array();
  pieces.push_back(piece("new", {0, kMagicBytes}));
  for (const Span copy : file.copies) {
    pieces.push_back(piece("source", copy));
    size += copy.size();
  }
  pieces.push_back(piece("new", {kMagicBytes, work.output.size()}));
  uint64_t bytesDropped = 0;
  Json dropped = Json::array();
  for (const auto& [span, reason, isSuspect, rowGroup, rows] : file.dropped) {
    bytesDropped += span.size();
    dropped.push_back(object({{"start", span.start},
                              {"end", span.end},
                              {"reason", reason},
                              {"row_group", rowGroup},
                              {"rows", rows},
                              {"suspect", isSuspect}}));
  }
  return object({{"rows_recovered", file.rows},
                 {"row_groups_recovered", file.rowGroups},
                 {"bytes_dropped", bytesDropped},
                 {"size", size},
                 {"dropped", dropped},
                 {"verified", file.verified},
                 {"unverified", file.unverified},
                 {"pages", file.totals.pages},
                 {"pages_with_checksum", file.totals.checksummedPages},
                 {"parts", recovery.partCount()},
                 {"notes", file.notes},
                 {"pieces", pieces}});
}

Json choiceOf(const Recovery& recovery) {
  Json candidates = Json::array();
  for (const auto& [rowGroupRows, rowGroups, rows, asInSibling] : recovery.candidates) {
    candidates.push_back(object(
        {{"row_group_rows", rowGroupRows}, {"row_groups", rowGroups}, {"rows", rows}, {"as_in_sibling", asInSibling}}));
  }
  return object({{"problem", recovery.problem}, {"candidates", candidates}});
}

class Recover {
 public:
  Recover(Work& /*work*/, FileState& session, const Json& params)
      : file_(session.opened().file),
        sibling_(siblingParam(session.engine, params)),
        recovery_(file_, session.engine.readers, recoveryRequest(params, sibling_)) {}

  Json operator()(Work& work) {
    if (sibling_) sibling_->require();
    recovery_.run(work);
    return recovery_.candidates.empty() ? recipeOf(work, recovery_) : choiceOf(recovery_);
  }

 private:
  const File& file_;
  std::optional<FileUse> sibling_;
  Recovery recovery_;
};

constexpr Operation kRecoverOperations[] = {
    {"recover", resumable<Recover>},
};

}  // namespace

Operations recoverOperations() { return kRecoverOperations; }

}  // namespace underlay
