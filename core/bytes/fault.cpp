#include "bytes/fault.hpp"

#include <stdexcept>

#include "text/format.hpp"

namespace underlay {

void throwDamaged(std::string_view code, std::string message, std::optional<Span> span) {
  throw Fault{FaultKind::Damaged, std::string(code), std::move(message), span};
}

void throwUnsupported(std::string_view code, std::string message, std::optional<Span> span) {
  throw Fault{FaultKind::Unsupported, std::string(code), std::move(message), span};
}

void throwMisuse(std::string_view code, std::string message, std::optional<Span> span) {
  throw Fault{FaultKind::Misuse, std::string(code), std::move(message), span};
}

void throwInternal(const std::string& message) { throw std::logic_error(message); }

void throwOverLimit(std::string_view what, uint64_t claimed, uint64_t limit, std::optional<Span> span) {
  throwUnsupported("over-limit",
                   format("{} {} are past Underlay's limit of {}", grouped(claimed), what, grouped(limit)), span);
}

}  // namespace underlay
