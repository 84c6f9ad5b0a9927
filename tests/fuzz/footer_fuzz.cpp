#include "whole_file.hpp"

using namespace underlay;

FUZZ_TARGET(footer) {
  static const auto all = testing::specimens(
      {"samples/tiny", "cases/legacy-maps", "cases/legacy-lists", "cases/type-decimal-integer", "cases/type-floats",
       "cases/false-null-page", "cases/geography", "cases/variant-primitives", "cases/type-enum-bson-interval"});
  if (input.empty()) return;
  const testing::Specimen& specimen = all[input[0] % all.size()];
  std::vector<uint8_t> bytes(specimen.bytes.begin(), specimen.bytes.begin() + specimen.footer.start);
  bytes.insert(bytes.end(), input.begin() + 1, input.end());
  const auto length = std::bit_cast<std::array<uint8_t, 4>>(static_cast<uint32_t>(input.size() - 1));
  bytes.insert(bytes.end(), {length[0], length[1], length[2], length[3], 'P', 'A', 'R', '1'});
  testing::readEveryWay(std::move(bytes));
}
