#include "analysis/recover/rebuild.hpp"
#include "analysis/recover/sound_groups.hpp"
#include "api/operations.hpp"
#include "text/format.hpp"
#include "text/hex_digits.hpp"

namespace underlay {
namespace {

using recover::NewFile;

std::vector<uint8_t> modelParam(std::string_view digits) {
  std::optional<std::vector<uint8_t>> bytes = bytesOfHex(digits);
  if (!bytes) throwMisuse("bad-request", "like must be hex digits");
  return *std::move(bytes);
}

Json recoveryModel(ReaderState& session, const Json& /*params*/) {
  const File& file = session.opened().file;
  if (file.fault()) throw Fault(*file.fault());
  return object({{"like", hex(asBytes(recover::modelOf(file)))}});
}

Json piece(const char* from, Span span) {
  Json json = span;
  json["from"] = from;
  return json;
}

/// The new bytes go to the job's output.
Json recipeOf(const NewFile& file, const std::vector<KeyValue>& keyValues, Work& work) {
  work.output = std::string(kMagic) + file.tail(keyValues);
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
  for (const auto& [span, reason, rowGroup, rows] : file.dropped) {
    bytesDropped += span.size();
    dropped.push_back(object(
        {{"start", span.start}, {"end", span.end}, {"reason", reason}, {"row_group", rowGroup}, {"rows", rows}}));
  }
  return object({{"rows_recovered", file.rows},
                 {"row_groups_recovered", file.rowGroups},
                 {"bytes_dropped", bytesDropped},
                 {"size", size},
                 {"dropped", dropped},
                 {"notes", file.notes},
                 {"pieces", pieces}});
}

[[noreturn]] void throwNothingLeft(const NewFile& file, std::string_view problem) {
  const recover::Dropped& first = file.dropped[0];
  throw Fault{FaultKind::Damaged, "nothing-to-recover",
              format("{}, so there is nothing to recover: {}", problem, first.reason), first.span};
}

class Recover {
 public:
  Recover(ReaderState& session, const Json& params)
      : open_(session.opened()), file_(open_.file), like_(optionalParam<std::string>(params, "like")) {
    if (!params.value("row_group_rows", Json()).is_null()) rowGroupRows_ = countParam(params, "row_group_rows");
    if (rowGroupRows_ == 0) throwMisuse("bad-request", "a row group has at least one row");
    const std::optional<Fault>& fault = file_.fault();
    if (file_.encryption() || (file_.trailer().footerIsEncrypted && !like_)) {
      throwUnsupported("encrypted-recovery",
                       "an encrypted file cannot be recovered: its pages are sealed to their places in it");
    }
    if (fault && (fault->code == "not-parquet" || (fault->kind != FaultKind::Damaged && !like_))) throw Fault(*fault);
    if (fault && !file_.readable() && !like_) {
      Fault needsSibling = *fault;
      needsSibling.code = "needs-sibling";
      needsSibling.message +=
          ". Only a footer holds the schema, so recovery needs a sibling: a whole file written the same way";
      throw needsSibling;
    }
    if (!fault || !like_) sound_.emplace(open_.readers);
  }

  Json operator()(Work& work) {
    work.cost = {"every page, to verify it", file_.dataSpan().size()};
    if (sound_) {
      sound_->run();
      NewFile& out = sound_->out;
      if (out.rowGroups > 0 || out.dropped.empty()) {
        if (like_ || rowGroupRows_) out.notes.emplace_back("The file's own footer gave the schema and the row groups.");
        return recipeOf(out, file_.footer().keyValues, work);
      }
      if (!like_) throwNothingLeft(out, "no row group is sound");
      sound_.reset();
    }
    if (!rebuild_) rebuild_.emplace(file_, modelParam(*like_), rowGroupRows_);
    rebuild_->run();
    if (!rebuild_->candidates.empty()) return choices();
    if (rebuild_->out.rowGroups == 0) throwNothingLeft(rebuild_->out, "no row group is complete");
    return recipeOf(rebuild_->out, rebuild_->keyValues(), work);
  }

 private:
  Json choices() const {
    Json candidates = Json::array();
    for (const auto& [rowGroupRows, rowGroups, rows, asInSibling] : rebuild_->candidates) {
      candidates.push_back(object({{"row_group_rows", rowGroupRows},
                                   {"row_groups", rowGroups},
                                   {"rows", rows},
                                   {"as_in_sibling", asInSibling}}));
    }
    const std::string problem =
        rowGroupRows_ ? format("the pages do not divide into row groups of {}", plural(*rowGroupRows_, "row"))
                      : "the assignment is ambiguous: the pages divide into columns in more than one way, and each way "
                        "gives other rows";
    return object({{"problem", problem}, {"candidates", candidates}});
  }

  LoadedFile& open_;
  const File& file_;
  std::optional<std::string> like_;
  std::optional<uint64_t> rowGroupRows_;
  std::optional<recover::SoundGroups> sound_;
  std::optional<recover::Rebuild> rebuild_;
};

constexpr Operation kRecoverOperations[] = {
    {"recovery_model", stateless<recoveryModel>},
    {"recover", resumable<Recover>},
};

}  // namespace

Operations recoverOperations() { return kRecoverOperations; }

}  // namespace underlay
