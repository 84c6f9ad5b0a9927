#include "whole_file.hpp"

using namespace underlay;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const auto all = testing::specimens(
      {"samples/tiny", "cases/legacy-maps", "cases/legacy-lists", "cases/type-decimal-integer", "cases/type-floats",
       "cases/false-null-page", "cases/geography", "cases/variant-primitives", "cases/type-enum-bson-interval"});
  if (size == 0) return 0;
  const testing::Specimen& specimen = all[data[0] % all.size()];
  std::vector<uint8_t> bytes(specimen.bytes.begin(), specimen.bytes.begin() + specimen.footer.start);
  bytes.insert(bytes.end(), data + 1, data + size);
  const auto length = std::bit_cast<std::array<uint8_t, 4>>(static_cast<uint32_t>(size - 1));
  bytes.insert(bytes.end(), {length[0], length[1], length[2], length[3], 'P', 'A', 'R', '1'});
  testing::readEveryWay(std::move(bytes));
  return 0;
}
