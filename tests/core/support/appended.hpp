#pragma once

#include "json/appender.hpp"

namespace underlay::testing {

/// What `append(appender, arguments...)` writes.
template <class Append, class... Arguments>
std::string appended(Append append, Arguments... arguments) {
  std::string text;
  {
    Appender out(text);
    append(out, arguments...);
  }
  return text;
}

}  // namespace underlay::testing
