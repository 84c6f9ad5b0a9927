#include "analysis/check/accident.hpp"
#include "analysis/check/file_check.hpp"
#include "api/operation.hpp"
#include "api/translate.hpp"
#include "protocol/check.hpp"

namespace underlay {
namespace {

constexpr uint64_t kUsualRepeats = 1000;
constexpr size_t kMaxSymptoms = 8;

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

/// Places what a check has noted, after the accident that explains its errors.
class PropertyReport {
 public:
  PropertyReport(const File& file, bool footerOnly) : finder_(file, footerOnly) {}

  [[gnu::noinline]] std::vector<protocol::Property> finish(Call& call, check::Findings& findings, uint64_t repeats) {
    LoadedFile& open = call.file.opened();
    const std::optional<accident::Accident>& accident = finder_.find(call.work, symptoms);
    while (next_ < findings.properties.size()) {
      auto& [name, place, subject, field] = findings.properties[next_];
      auto& [count, last] = kept_[name];
      if (count < repeats) {
        open.tree.place(call.work, place);
        const Span span = place.span.value_or(Span{});
        protocol::Property line{.name = name,
                                .path = place.path,
                                .span = place.space.empty() ? span : open.tree.storedSpan(call.work, place.space, span),
                                .row_group = subject.rowGroup,
                                .column = unlessEmpty(field)};
        if (!place.space.empty()) line.inner = {span, place.space};
        if (subject.column && *subject.column < open.file.schema().columns().size())
          line.column = open.file.schema().column(*subject.column).dottedName();
        last = lines_.size();
        lines_.push_back(std::move(line));
      } else {
        ++lines_[last].more;
      }
      ++count;
      call.work.checkpoint("Placing notes", ++next_, findings.properties.size());
    }
    if (accident) lines_.insert(lines_.begin(), {.name = accident->name, .span = accident->span});
    return std::move(lines_);
  }

  std::vector<accident::Symptom> symptoms;

 private:
  accident::Finder finder_;
  size_t next_ = 0;
  /// Of each property: how many there have been, and where the last that was kept is.
  std::map<std::string, std::pair<uint64_t, size_t>> kept_;
  std::vector<protocol::Property> lines_;
};

class OriginalJob {
 public:
  OriginalJob(Call& call, const protocol::Nothing& /*params*/) : finder_(call.file.opened().file, false) {}

  protocol::Original operator()(Call& call) {
    // Only what spoils the whole file can be undone, so no place of damage is needed.
    const std::optional<accident::Accident>& found = finder_.find(call.work, {{}});
    if (!found || !found->canBeUndone) return {};
    protocol::Original original{.accident = found->name, .change = found->change};
    for (const auto& [span, size] : finder_.pieces(call.work)) original.pieces.push_back({span, size});
    return original;
  }

 private:
  accident::Finder finder_;
};

class RestoreJob {
 public:
  RestoreJob(Call& /*call*/, const protocol::RestoreParams& params) : params_(params) {}

  protocol::Nothing operator()(Call& call) const {
    constexpr uint64_t kMaxBytes = 8 << 20;
    requireBelow("size", params_.span.size(), kMaxBytes + 1);
    const CachedBytes cached = call.work.require(call.file.source(), params_.span, Phase::Data, "bytes to restore");
    accident::undo(static_cast<accident::Change>(params_.change.index), cached.bytes, call.work.output);
    return {};
  }

 private:
  const protocol::RestoreParams& params_;
};

class CheckJob {
 public:
  CheckJob(Call& call, const protocol::CheckParams& params)
      : params_(params),
        repeats_(std::max<uint64_t>(params.repeats.value_or(kUsualRepeats), 1)),
        findings_(repeats_),
        check_(call.file.opened().readers, findings_, params.footer_only) {
    if (params.properties) report_.emplace(call.file.opened().file, params.footer_only);
    findings_.wantsProperties = params.properties;
  }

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
    if (report_) summary.properties = report_->finish(call, findings_, repeats_);
    for (const Fault& fault : findings_.unread) summary.unread.push_back(translate(fault));
    return summary;
  }

 private:
  protocol::Finding lineOf(Call& call, check::Finding& finding) {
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
    if (report_ && finding.rule->severity == check::Severity::Error && report_->symptoms.size() < kMaxSymptoms)
      report_->symptoms.push_back({fault.code, line.span});
    return line;
  }

  const protocol::CheckParams& params_;
  uint64_t repeats_;
  check::Findings findings_;
  check::FileCheck check_;
  /// Its code is in the later module, which a check without properties must not load.
  std::optional<PropertyReport> report_;
  bool finished_ = false;
};

}  // namespace

BeginJob findCheckOperation(std::string_view name) {
  static constexpr protocol::CheckOperations kTable{
      .original = Resumable<OriginalJob>(),
      .restore = Resumable<RestoreJob>(),
      .check = Resumable<CheckJob>(),
  };
  return findIn(kTable, name);
}

}  // namespace underlay
