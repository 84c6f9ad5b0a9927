#include "bytes/fault.hpp"

#include <stdexcept>

#include "text/format.hpp"

namespace underlay {

Fault makeFault(Code code, Problem problem, std::optional<Span> span, std::string path, std::string space) {
  return {code, std::move(problem.message), span, std::move(path), std::move(space), std::move(problem.discrepancy)};
}

Problem problemOf(const Fault& fault) {
  Problem problem = fault.message;
  problem.discrepancy = fault.discrepancy;
  return problem;
}

std::string identityOf(const Fault& fault) {
  const Span span = fault.span.value_or(Span{});
  return format("{} {} {} {} {} {}", fault.code.name(), fault.path, fault.space, span.start, span.end,
                fault.row.value_or(UINT64_MAX));
}

void throwDamaged(CodeOfKind<FaultKind::Damaged> code, Problem problem, std::optional<Span> span) {
  throw makeFault(code, std::move(problem), span);
}

void throwUnsupported(CodeOfKind<FaultKind::Unsupported> code, std::string message, std::optional<Span> span) {
  throw makeFault(code, std::move(message), span);
}

void throwMisuse(CodeOfKind<FaultKind::Misuse> code, std::string message, std::optional<Span> span) {
  throw makeFault(code, std::move(message), span);
}

void throwInternal(const std::string& message) { throw std::logic_error(message); }

void throwOverLimit(const char* what, uint64_t claimed, uint64_t limit, std::optional<Span> span) {
  throw makeFault("over-limit",
                  compared(what, limit, claimed, "{actual:,} {} are past Underlay's limit of {expected:,}", what),
                  span);
}

}  // namespace underlay
