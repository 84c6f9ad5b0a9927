#include "bytes/quantity.hpp"

#include <catch2/catch_test_macros.hpp>

#include "support/faults.hpp"

namespace underlay {
namespace {

TEST_CASE("a byte count is the same however it is typed") {
  for (const char* typed : {"8192", " 8192 ", "8,192", "8_192", "8 192", "8\u00a0192", "8KiB", "8 kib", "8Ki", "0x2000",
                            "0X2000", "8192 bytes", "8.192KB"}) {
    CAPTURE(typed);
    CHECK(parseByteCount(typed) == 8192);
  }
  CHECK(parseByteCount("1.5MB") == 1'500'000);
  CHECK(parseByteCount(".5 MiB") == 524'288);
  CHECK(parseByteCount("5GiB") == 5'368'709'120);
}

TEST_CASE("a byte count that could mean two things, or nothing, is refused") {
  for (const char* typed : {"", "KB", "8K", "1,5MB", "1,500MB", "1.234", "12,34", "-1", "8 parsecs", "0x", "0xfg",
                            "1e3", "1.2.3MB", "99999999999999999999", "9999999TiB"}) {
    CAPTURE(typed);
    CHECK(testing::faultOf([&] { parseByteCount(typed); }).code == "bad-size");
  }
}

TEST_CASE("an offset may count from the end") {
  CHECK(parseOffset("end-8", 637) == 629);
  CHECK(parseOffset("END \u2212 0x10", 637) == 621);
  CHECK(parseOffset("0x1f4", 637) == 500);
  CHECK(testing::faultOf([] { parseOffset("-8", 637); }).message.contains("end-8"));
  CHECK(testing::faultOf([] { parseOffset("end-638", 637); }).code == "bad-size");
}

}  // namespace
}  // namespace underlay
