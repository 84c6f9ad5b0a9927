#pragma once

#include <fmt/base.h>

#include <array>
#include <string>
#include <utility>

#include "bytes/span.hpp"

namespace underlay {

std::string formatArguments(fmt::string_view pattern, fmt::format_args arguments);

/// fmt::format, with its machinery compiled once. std::format would add its locales and tables to the first load.
template <class... Args>
std::string text(fmt::format_string<const Args&...> pattern, const Args&... args) {
  return formatArguments(pattern.get(), fmt::make_format_args(args...));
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
