#pragma once

#include "format/file.hpp"
#include "simulate/plan.hpp"

namespace underlay {

struct Reason {
  /// A word or two, to fit on a bar.
  std::string label;
  std::string why;
};

/// Why the reader makes one of a plan's requests. A plan can have a million, so this is worked out on demand.
Reason reasonFor(const File& file, const Plan& plan, const Request& request);

}  // namespace underlay
