#include "analysis/recover/recovery.hpp"
#include "api/operation.hpp"
#include "api/translate.hpp"
#include "protocol/recover.hpp"

namespace underlay {
namespace {

/// The new bytes go to the job's output.
protocol::Recipe recipeOf(Work& work, const recover::Recovery& recovery) {
  const recover::NewFile& file = recovery.newFile();
  work.output = std::string(kMagic) + recovery.tail();
  protocol::Recipe recipe{protocol::RecoveryReport{.rows_recovered = file.rows,
                                                   .row_groups_recovered = file.rowGroups,
                                                   .size = work.output.size(),
                                                   .verified = file.verified,
                                                   .unverified = file.unverified,
                                                   .pages = file.totals.pages,
                                                   .pages_with_checksum = file.totals.checksummedPages,
                                                   .parts = recovery.partCount(),
                                                   .notes = file.notes}};
  recipe.pieces.push_back({Span{0, kMagicBytes}, "new"});
  for (const Span copy : file.copies) {
    recipe.pieces.push_back({copy, "source"});
    recipe.report.size += copy.size();
  }
  recipe.pieces.push_back({Span{kMagicBytes, work.output.size()}, "new"});
  for (const auto& [span, reason, isSuspect, rowGroup, rows] : file.dropped) {
    recipe.report.bytes_dropped += span.size();
    recipe.report.dropped.push_back({span, reason, rowGroup, rows, isSuspect});
  }
  return recipe;
}

class RecoverJob {
 public:
  RecoverJob(Call& call, const protocol::RecoverParams& params)
      : recovery_(call.file.opened().file, call.file.engine().readers,
                  {.sibling = call.other != nullptr ? &call.other->opened().file : nullptr,
                   .rowGroupRows = params.row_group_rows,
                   .part = params.part,
                   .force = params.force}) {}

  std::variant<protocol::Recipe, protocol::RecoveryChoice> operator()(Call& call) {
    call.work.cost = {"every page, to verify it", call.file.opened().file.dataSpan().size()};
    recovery_.run(call.work);
    if (recovery_.candidates.empty()) return recipeOf(call.work, recovery_);
    protocol::RecoveryChoice choice{.problem = recovery_.problem};
    for (const auto& [rowGroupRows, rowGroups, rows, asInSibling] : recovery_.candidates)
      choice.candidates.push_back({rowGroupRows, rowGroups, rows, asInSibling});
    return choice;
  }

 private:
  recover::Recovery recovery_;
};

}  // namespace

BeginJob findRecoverOperation(std::string_view name) {
  static constexpr protocol::RecoverOperations kTable{
      .recover = Resumable<RecoverJob>(),
  };
  return findIn(kTable, name);
}

}  // namespace underlay
