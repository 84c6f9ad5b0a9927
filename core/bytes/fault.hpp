#pragma once

#include <optional>
#include <string>

#include "bytes/span.hpp"

namespace underlay {

enum class FaultKind : uint8_t {
  Source,       ///< the bytes could not be had
  Damaged,      ///< the bytes break the format
  Unsupported,  ///< valid, but needs a key, a codec or more than a limit
  Misuse,       ///< the request is wrong
  Internal,     ///< a bug in Underlay; see throwInternal
};

/// An error that points at bytes. Decoders throw it; whoever can carry on keeps it as a value.
struct Fault {
  FaultKind kind = FaultKind::Damaged;
  std::string code;
  std::string message;
  /// Counted in `space`. For Misuse, the characters of the text that was typed.
  std::optional<Span> span = {};
  /// The node that holds the fault. Set by the first catcher that knows it.
  std::string path = {};
  /// Empty for the file, else the path of the node whose decompressed or decrypted bytes `span` counts in.
  std::string space = {};
};

/// The code of a read past the end of the bytes at hand: the one fault that more bytes may cure.
inline constexpr std::string_view kTruncated = "truncated";

[[noreturn]] void throwDamaged(std::string_view code, std::string message, std::optional<Span> span = {});
[[noreturn]] void throwUnsupported(std::string_view code, std::string message, std::optional<Span> span = {});
[[noreturn]] void throwMisuse(std::string_view code, std::string message, std::optional<Span> span = {});
/// For a broken invariant. It throws no Fault, so that no decoder can take it for damage and carry on: it ends the job.
[[noreturn]] void throwInternal(const std::string& message);
[[noreturn]] void throwOverLimit(std::string_view what, uint64_t claimed, uint64_t limit, std::optional<Span> span);

/// Refuses a size or count past one of our limits. `what` reads like "bytes in one page".
inline void checkLimit(std::string_view what, uint64_t claimed, uint64_t limit, std::optional<Span> span = {}) {
  if (claimed > limit) [[unlikely]]
    throwOverLimit(what, claimed, limit, span);
}

}  // namespace underlay
