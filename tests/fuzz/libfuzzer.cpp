// libFuzzer's entry point, for the target that the variable FUZZ names.
#include <cstdio>
#include <cstdlib>

#include "targets.hpp"

namespace {

underlay::testing::FuzzTarget chosenTarget() {
  const auto& targets = underlay::testing::fuzzTargets();
  const char* name = std::getenv("FUZZ");
  if (const auto found = targets.find(name ? name : ""); found != targets.end()) return found->second;
  std::fputs("Set FUZZ to one of:\n", stderr);
  for (const auto& [known, target] : targets) std::fprintf(stderr, "  %s\n", known.c_str());
  std::exit(2);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const auto target = chosenTarget();
  target({data, size});
  return 0;
}
