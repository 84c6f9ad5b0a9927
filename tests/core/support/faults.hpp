#pragma once

#include "bytes/fault.hpp"

namespace underlay::testing {

/// The fault that `run` throws, or one with the code "no fault".
template <class Run>
Fault faultOf(Run run) {
  try {
    run();
  } catch (const Fault& fault) {
    return fault;
  }
  return {.code = "no fault"};
}

}  // namespace underlay::testing
