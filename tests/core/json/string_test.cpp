#include "json/string.hpp"

#include <catch2/catch_test_macros.hpp>

#include "support/random.hpp"

namespace underlay {
namespace {

TEST_CASE("a JSON string holds nothing that a terminal would obey") {
  std::string json;
  appendJsonString(json, testing::fromHex("1b 5b 22 5c c2 9b 7f ff c3 a9"));
  CHECK(json == "\"\\u001b[\\\"\\\\\\u009b\\u007f\uFFFD\u00e9\"");
}

TEST_CASE("a byte that needs an escape is found at any place in a string of any length") {
  const std::string letters = "abcdefghijklmnopqrstuvwxyz !#[]~0123456789ABCDEFGH";
  const std::vector<std::pair<char, std::string>> escapes{{'_', "_"},        {'"', "\\\""},       {'\\', "\\\\"},
                                                          {'\n', "\\n"},     {'\x1f', "\\u001f"}, {'\x7f', "\\u007f"},
                                                          {'\0', "\\u0000"}, {'\x80', "\uFFFD"}};
  for (size_t size = 1; size <= letters.size(); ++size) {
    for (size_t at = 0; at < size; ++at) {
      for (const auto& [byte, escaped] : escapes) {
        // Of exactly its size, so that ASan sees a read past its end.
        std::vector<uint8_t> value(letters.data(), letters.data() + size);
        value[at] = static_cast<uint8_t>(byte);
        std::string json = "[";
        appendJsonString(json, value);
        const std::string expected = "[\"" + letters.substr(0, size).replace(at, 1, escaped) + '"';
        if (json != expected) FAIL(json << " is not " << expected);
      }
    }
  }
}

}  // namespace
}  // namespace underlay
