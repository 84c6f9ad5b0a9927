// The one place where fmt's formatting is compiled.
#define FMT_OPTIMIZE_SIZE 2
#define FMT_HEADER_ONLY
#include <fmt/format.h>

#include "text/format.hpp"

namespace underlay {

std::string formatArguments(fmt::string_view pattern, fmt::format_args arguments) {
  return fmt::vformat(pattern, arguments);
}

}  // namespace underlay
