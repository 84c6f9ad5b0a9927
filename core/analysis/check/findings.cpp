#include "analysis/check/findings.hpp"

namespace underlay::check {

Subject Subject::of(const Chunk& chunk) {
  if (chunk.unlisted) return {};
  return {chunk.id.rowGroup, chunk.id.column, Span{chunk.firstRow, chunk.firstRow + chunk.numRows}};
}

void Findings::report(std::string_view code, std::string message, std::string path, std::optional<Span> span) {
  report({FaultKind::Damaged, std::string(code), std::move(message), span, std::move(path)});
}

void Findings::report(Fault fault) {
  if (fault.kind != FaultKind::Damaged) {
    if (std::ranges::find(unread, fault.code, &Fault::code) == unread.end()) unread.push_back(std::move(fault));
    return;
  }
  const Rule& rule = ruleOf(fault.code);
  ++counts_[static_cast<size_t>(rule.severity)];
  if (rule.spoils == Spoils::Values && !firstLoss) firstLoss = fault;
  statisticsSpoiled |= rule.spoils == Spoils::Statistics;
  Repeats& repeats = byRule_[&rule];
  if (++repeats.seen < repeats_) {
    ready.push_back({&rule, std::move(fault), subject});
  } else if (repeats.seen == repeats_) {
    repeats.last = {&rule, std::move(fault), subject};
  }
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
