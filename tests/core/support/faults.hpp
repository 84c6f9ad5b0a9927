#pragma once

#include "bytes/fault.hpp"

namespace underlay::testing {

/// A fault, with its code as text that Catch2 can compare and print.
struct Thrown : Fault {
  std::string code = "no fault";
};

template <class Run>
Thrown faultOf(Run run) {
  try {
    run();
  } catch (const Fault& fault) {
    return {fault, std::string(fault.code.name())};
  }
  return {};
}

}  // namespace underlay::testing
