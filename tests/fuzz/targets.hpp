#pragma once

#include <map>
#include <string>

#include "bytes/span.hpp"

namespace underlay::testing {

using FuzzTarget = void (*)(Bytes input);

/// Every target by name. They share one executable, since each link of the sanitized core takes seconds.
inline std::map<std::string, FuzzTarget>& fuzzTargets() {
  static std::map<std::string, FuzzTarget> targets;
  return targets;
}

}  // namespace underlay::testing

/// Begins a function of `Bytes input`, and registers it.
#define FUZZ_TARGET(name)                                                                                    \
  static void fuzz_##name(underlay::Bytes input);                                                            \
  static const bool registered_##name = underlay::testing::fuzzTargets().emplace(#name, fuzz_##name).second; \
  static void fuzz_##name(underlay::Bytes input)
