#pragma once

#include "bytes/fault.hpp"
#include "format/enums.hpp"

namespace underlay {

[[noreturn]] void throwBadEncoding(Problem problem, Span span);
/// For a header that counts fewer values than the page has.
[[noreturn]] void throwTooFewValues(uint64_t found, uint64_t expected, Span span);
/// For an encoding that is unknown, or that the format does not allow for `what`.
[[noreturn]] void throwWrongEncoding(Encoding encoding, std::string_view what, Span span);

/// Puts a cursor's fault in a decoder's terms. The page is all here, so more bytes would not cure a read past its end.
void restate(Fault& fault, uint32_t count, std::string_view noun, Span section);

}  // namespace underlay
