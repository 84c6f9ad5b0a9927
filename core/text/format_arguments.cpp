// The one place where fmt's formatting is compiled.
#include "text/fmt_implementation.hpp"
#include "text/format.hpp"

namespace underlay {

std::string formatArguments(fmt::string_view pattern, fmt::format_args arguments) {
  return fmt::vformat(pattern, arguments);
}

}  // namespace underlay
