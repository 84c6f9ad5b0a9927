#include "analysis/recover/recovery.hpp"
#include "api/operations.hpp"
#include "text/format.hpp"
#include "text/hex_digits.hpp"

namespace underlay {
namespace {

using recover::Recovery;

const File& soundFile(ReaderState& session) {
  const File& file = session.opened().file;
  if (file.fault()) throw Fault(*file.fault());
  return file;
}

class RecoveryModel {
 public:
  RecoveryModel(ReaderState& session, const Json& /*params*/) : summary_(soundFile(session)) {}

  Json operator()(Work& /*work*/) { return object({{"like", hex(asBytes(summary_.run()))}}); }

 private:
  recover::SiblingSummary summary_;
};

Recovery::Request recoveryRequest(const Json& params) {
  const auto count = [&](const char* name) {
    return params.value(name, Json()).is_null() ? std::nullopt : std::optional(countParam(params, name));
  };
  const std::optional<std::string> like = optionalParam<std::string>(params, "like");
  std::optional<std::vector<uint8_t>> sibling = like ? bytesOfHex(*like) : std::nullopt;
  if (like && !sibling) throwMisuse("bad-request", "like must be hex digits");
  return {.sibling = std::move(sibling),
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
Json recipeOf(const Recovery& recovery, Work& work) {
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
  Recover(ReaderState& session, const Json& params)
      : file_(session.opened().file), recovery_(file_, recoveryRequest(params)) {}

  Json operator()(Work& work) {
    work.cost = {"every page, to verify it", file_.dataSpan().size()};
    recovery_.run();
    return recovery_.candidates.empty() ? recipeOf(recovery_, work) : choiceOf(recovery_);
  }

 private:
  const File& file_;
  Recovery recovery_;
};

constexpr Operation kRecoverOperations[] = {
    {"recovery_model", resumable<RecoveryModel>},
    {"recover", resumable<Recover>},
};

}  // namespace

Operations recoverOperations() { return kRecoverOperations; }

}  // namespace underlay
