#include "whole_file.hpp"

using namespace underlay;

namespace {

struct Encrypted {
  std::vector<uint8_t> bytes;
  Json keys;
};

/// Each fixture with all of its keys, with the footer's alone, and with none.
std::vector<Encrypted> everyWayToOpen(std::initializer_list<const char*> names) {
  std::vector<Encrypted> all;
  for (const std::string name : names) {
    const std::vector<uint8_t> bytes = testing::readFixture(name + ".parquet");
    const Json keys = Json::parse(testing::readFixture(name + ".keys.json"));
    const Json footerKey = {{"keys", {{"footer", keys["keys"]["footer"]}}}};
    for (const Json& known : {keys, footerKey, Json{{"keys", Json::object()}}}) all.push_back({bytes, known});
  }
  return all;
}

}  // namespace

// Ciphertext cannot be mutated into other valid ciphertext, so the input lists changes: two bytes of offset, and a
// value.
FUZZ_TARGET(encrypted) {
  static const auto all =
      everyWayToOpen({"cases/encrypted-columns", "cases/encrypted-columns-ctr", "cases/encrypted-plaintext-footer"});
  if (input.empty()) return;
  auto [bytes, keys] = all[input[0] % all.size()];
  for (size_t at = 1; at + 3 <= input.size(); at += 3)
    bytes[(input[at] | input[at + 1] << 8) % bytes.size()] = input[at + 2];
  testing::readEveryWay(std::move(bytes), {{"keys", std::move(keys)}});
}
