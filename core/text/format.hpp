#pragma once

#include <fmt/base.h>

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <utility>

namespace underlay {

std::string formatArguments(fmt::string_view pattern, fmt::format_args arguments);

struct Formatter {
  template <class... Args>
  std::string operator()(fmt::format_string<const Args&...> pattern, const Args&... args) const {
    return formatArguments(pattern.get(), fmt::make_format_args(args...));
  }
};

/// fmt::format, with its machinery compiled once. std::format would add its locales and tables to the first load.
/// It is an object so that argument-dependent lookup cannot choose std::format for a std::string argument.
inline constexpr Formatter format;

/// "1,234,567"
std::string grouped(uint64_t number);
/// "1 page", "2,048 pages"; give `irregular` where it is not the noun with an s.
std::string plural(uint64_t number, std::string_view noun, std::string_view irregular = {});
/// "637 B", "9.31 KB", "136 MB": three digits, in powers of 1,000. lib/units.ts rounds alike, as a test checks.
std::string byteSize(uint64_t bytes);
std::string hex(std::span<const uint8_t> bytes);
/// "7c 01 00 00"
std::string spacedHex(std::span<const uint8_t> bytes);
std::string lowercase(std::string_view ascii);

}  // namespace underlay
