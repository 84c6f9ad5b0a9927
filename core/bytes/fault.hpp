#pragma once

#include "bytes/code.hpp"
#include "bytes/problem.hpp"
#include "bytes/span.hpp"

namespace underlay {

/// An error that points at bytes. Decoders throw it; whoever can carry on keeps it as a value.
struct Fault {
  Code code = {};
  /// For people. Code goes by the other members.
  std::string message = {};
  /// Counted in `space`. For Misuse, the characters of the text that was typed.
  std::optional<Span> span = {};
  /// The node that holds the fault. Set by the first catcher that knows it.
  std::string path = {};
  /// Empty for the file, else the path of the node whose decompressed or decrypted bytes `span` counts in.
  std::string space = {};
  Discrepancy discrepancy = {};
  /// Set when the fault is that of one row, and other rows of its page may have their own.
  std::optional<uint64_t> row = {};
  FaultKind kind = code.kind();
};

/// The code of a read past the end of the bytes at hand: the one fault that more bytes may cure.
inline constexpr Code kTruncated = "truncated";

Fault makeFault(Code code, Problem problem, std::optional<Span> span = {}, std::string path = {},
                std::string space = {});
/// The fault's problem, to be told again of another place.
Problem problemOf(const Fault& fault);
/// Equal for two faults if they have the same code, place and row.
std::string identityOf(const Fault& fault);

[[noreturn]] void throwDamaged(CodeOfKind<FaultKind::Damaged> code, Problem problem, std::optional<Span> span = {});
[[noreturn]] void throwUnsupported(CodeOfKind<FaultKind::Unsupported> code, std::string message,
                                   std::optional<Span> span = {});
[[noreturn]] void throwMisuse(CodeOfKind<FaultKind::Misuse> code, std::string message, std::optional<Span> span = {});
/// For a broken invariant. It throws no Fault, so that no decoder can take it for damage and carry on: it ends the job.
[[noreturn]] void throwInternal(const std::string& message);
[[noreturn]] void throwOverLimit(const char* what, uint64_t claimed, uint64_t limit, std::optional<Span> span);

/// Refuses a size or count past one of our limits. `what` reads like "bytes in one page".
inline void checkLimit(const char* what, uint64_t claimed, uint64_t limit, std::optional<Span> span = {}) {
  if (claimed > limit) [[unlikely]]
    throwOverLimit(what, claimed, limit, span);
}

}  // namespace underlay
