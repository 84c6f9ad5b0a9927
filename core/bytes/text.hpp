#pragma once

#include <format>
#include <string>

#include "bytes/span.hpp"

namespace underlay {

std::string formatArguments(std::string_view pattern, std::format_args arguments);

/// std::format, with its machinery compiled once instead of in every file.
template <class... Args>
std::string text(std::format_string<const Args&...> pattern, const Args&... args) {
  return formatArguments(pattern.get(), std::make_format_args(args...));
}

/// "1,234,567"
std::string grouped(uint64_t number);
/// "1 page", "2,048 pages"; give `plural` where it is not the noun with an s.
std::string counted(uint64_t number, std::string_view noun, std::string_view plural = {});
/// "637 B", "12.3 KB", in powers of 1,000.
std::string byteSize(uint64_t bytes);
std::string hex(Bytes bytes);
/// "7c 01 00 00"
std::string spacedHex(Bytes bytes);
std::string lowercase(std::string_view ascii);

/// The length of the longest prefix that is well-formed UTF-8.
size_t validUtf8Prefix(Bytes bytes);
/// The bytes as text, with U+FFFD for each ill-formed sequence.
std::string utf8(Bytes bytes);
/// Cuts well-formed UTF-8 to at most `bytes` at a character's edge, and marks the cut.
std::string shortened(std::string value, size_t bytes);

}  // namespace underlay
