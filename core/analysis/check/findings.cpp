#include "analysis/check/findings.hpp"

#include <utility>

#include "text/format.hpp"

namespace underlay::check {
namespace {

std::string_view whoIsAffected(WriterBug bug, Code code) {
  if (bug == WriterBug::NullsInRequiredColumn) return "Other readers may show that number in place of a null";
  if (code == "false-bounds" || code == "bad-bounds" || code == "false-null-count")
    return "A full read is right, but a filter on this column can lose rows in any reader that prunes by these "
           "statistics";
  if (code == "false-null-page")
    return "A full read is right, but a filter on this column can lose rows in readers that use the page index, such "
           "as parquet-java; pyarrow and DuckDB do not use it";
  if (code == "missing-field")
    return "pyarrow and DuckDB fail on this column or read wrong values from it, and Polars refuses the file";
  if (code == "boolean-repetition") return "Polars refuses the file; pyarrow and DuckDB read this column correctly";
  if (code == "miscounted-levels" || code == "inflated-null-count" || code == "miscounted-page")
    return "The values are intact; only a reader that relies on these counts is misled";
  return "The values are intact";
}

std::string keyOfProperty(std::string_view name, const Subject& subject, std::string_view field) {
  return format("{} {} {}", name, subject.column.value_or(UINT32_MAX), field);
}

}  // namespace

Subject Subject::of(const Chunk& chunk) {
  if (chunk.unlisted) return {};
  return {chunk.id.rowGroup, chunk.id.column, Span{chunk.firstRow, chunk.firstRow + chunk.numRows}};
}

void Findings::report(Code code, Problem problem, std::string path, std::optional<Span> span) {
  Fault fault = makeFault(code, std::move(problem), span, std::move(path));
  // What the checks themselves report is a finding, even if reading would call it unsupported.
  fault.kind = FaultKind::Damaged;
  report(std::move(fault));
}

void Findings::report(const KnownBug* cause, Code code, Problem problem, std::string path) {
  if (cause != nullptr) {
    problem.message += format(". This is a known writer bug, and no sign of damage: {} ({}). {}", cause->effect,
                              cause->evidence, whoIsAffected(cause->id, code));
  }
  report(makeFault(code, std::move(problem), std::nullopt, std::move(path)), cause);
}

void Findings::report(Fault fault, const KnownBug* cause) {
  if (fault.kind != FaultKind::Damaged) {
    if (std::ranges::find(unread, fault.code, &Fault::code) == unread.end()) unread.push_back(std::move(fault));
    return;
  }
  const Rule* rule = &ruleOf(fault.code);
  add({rule, std::move(fault), subject, 0, cause});
}

void Findings::note(std::string_view name, std::string path, std::optional<Span> span, std::string space,
                    std::string field) {
  note({std::string(name),
        {.span = span, .path = std::move(path), .space = std::move(space)},
        subject,
        std::move(field)});
}

void Findings::note(Property property) {
  if (wantsProperties && noted_.insert(keyOfProperty(property.name, property.subject, property.field)).second)
    properties.push_back(std::move(property));
}

bool Findings::hasNoted(std::string_view name) const { return noted_.contains(keyOfProperty(name, subject, "")); }

void Findings::add(Finding finding) {
  const Rule& rule = *finding.rule;
  const uint64_t more = std::exchange(finding.more, 0);
  counts_[static_cast<size_t>(rule.severity)] += 1 + more;
  if (rule.spoils == Spoils::Values && !firstLoss) firstLoss = finding.fault;
  statisticsSpoiled |= rule.spoils == Spoils::Statistics;
  Repeats& repeats = byRule_[&rule];
  if (++repeats.seen < repeats_) {
    ready.push_back(std::move(finding));
  } else if (repeats.seen == repeats_) {
    repeats.last = std::move(finding);
  }
  repeats.seen += more;
}

void Findings::finish() {
  for (auto& [rule, repeats] : byRule_) {
    if (repeats.last.rule == nullptr) continue;
    repeats.last.more = repeats.seen - repeats_;
    ready.push_back(std::move(repeats.last));
  }
  byRule_.clear();
}

}  // namespace underlay::check
