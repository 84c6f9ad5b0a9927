#pragma once

#include "support/host.hpp"

namespace underlay::testing {

/// Throws std::runtime_error unless both outcomes of a request are equal, apart from what depends on the cache by
/// design.
void requireSameAnswer(const std::string& op, const Json& params, bool remote, Outcome plain, Outcome hostile);

}  // namespace underlay::testing
