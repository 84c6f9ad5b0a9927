#include "analysis/check/file_check.hpp"
#include "api/operation.hpp"
#include "api/translate.hpp"
#include "protocol/check.hpp"

namespace underlay {
namespace {

constexpr uint64_t kUsualRepeats = 1000;

protocol::Coverage coverageOf(const check::Coverage& coverage) {
  return {.footers = coverage.footer ? 1U : 0U,
          .chunks = coverage.chunks,
          .decoded_chunks = coverage.decodedChunks,
          .pages = coverage.pages,
          .pages_with_checksum = coverage.pagesWithChecksum,
          .authenticated_pages = coverage.authenticatedPages,
          .statistics = coverage.statistics,
          .page_indexes = coverage.pageIndexes,
          .bloom_filters = coverage.bloomFilters,
          .unordered_statistics = coverage.unorderedStatistics};
}

class CheckJob {
 public:
  CheckJob(Call& call, const protocol::CheckParams& params)
      : params_(params),
        findings_(std::max<uint64_t>(params.repeats.value_or(kUsualRepeats), 1)),
        check_(call.file.opened().readers, findings_, params.footer_only) {}

  protocol::CheckSummary operator()(Call& call, Lines<protocol::Finding> lines) {
    if (call.work.isSubjob()) {
      check_.runSubjob(call.work);
      return {};
    }
    if (!params_.footer_only) call.work.cost = {"every page, to check it", call.file.opened().file.dataSpan().size()};
    while (true) {
      for (; !findings_.ready.empty(); findings_.ready.pop_front()) lines.add(lineOf(call, findings_.ready.front()));
      if (finished_) break;
      check_.checkpoint(call.work);
      finished_ = !check_.step(call.work);
      if (finished_) findings_.finish();
    }
    protocol::CheckSummary summary{.errors = findings_.count(check::Severity::Error),
                                   .warnings = findings_.count(check::Severity::Warning),
                                   .notes = findings_.count(check::Severity::Note),
                                   .coverage = coverageOf(check_.coverage())};
    for (const Fault& fault : findings_.unread) summary.unread.push_back(translate(fault));
    return summary;
  }

 private:
  protocol::Finding lineOf(Call& call, check::Finding& finding) const {
    LoadedFile& open = call.file.opened();
    Fault& fault = finding.fault;
    open.tree.place(call.work, fault);
    const auto& [rowGroup, column, rows] = finding.subject;
    protocol::Finding line{
        .source = params_.source,
        .severity = finding.rule->severity,
        .code = std::string(finding.rule->code),
        .message = fault.message,
        .path = fault.path,
        .span = fault.space.empty() ? *fault.span : open.tree.storedSpan(call.work, fault.space, *fault.span),
        .rule = std::string(finding.rule->text),
        .row_group = rowGroup,
        .more = finding.more,
        .discrepancy = translate(fault.discrepancy)};
    if (!fault.space.empty()) line.inner = {*fault.span, fault.space};
    if (column && *column < open.file.schema().columns().size())
      line.column = open.file.schema().column(*column).dottedName();
    if (rows && !rows->empty()) line.rows = rows;
    if (finding.cause != nullptr) line.known_bug = finding.cause->effect;
    return line;
  }

  const protocol::CheckParams& params_;
  check::Findings findings_;
  check::FileCheck check_;
  bool finished_ = false;
};

}  // namespace

BeginJob findCheckOperation(std::string_view name) {
  static constexpr protocol::CheckOperations kTable{
      .check = Resumable<CheckJob>(),
  };
  return findIn(kTable, name);
}

}  // namespace underlay
