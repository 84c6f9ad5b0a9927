#include <catch2/catch_test_macros.hpp>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <vector>

#include "targets.hpp"

TEST_CASE("each fuzz target survives its saved inputs") {
  REQUIRE_FALSE(underlay::testing::fuzzTargets().empty());
  for (const auto& [name, target] : underlay::testing::fuzzTargets()) {
    const std::filesystem::path folder = std::filesystem::path(UNDERLAY_FUZZ_REGRESSIONS) / name;
    INFO("Give each target at least one input, in " << folder);
    REQUIRE((std::filesystem::is_directory(folder) && !std::filesystem::is_empty(folder)));
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
      // A sanitizer ends the process without a word from Catch2, so the input is named first.
      std::fprintf(stderr, "%s\n", entry.path().c_str());
      std::ifstream file(entry.path(), std::ios::binary);
      std::vector<uint8_t> input(std::istreambuf_iterator<char>(file), {});
      input.shrink_to_fit();  // Spare capacity would hide an overread from ASan.
      target(input);
    }
  }
}
