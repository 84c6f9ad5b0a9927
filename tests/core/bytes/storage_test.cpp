#include <catch2/catch_test_macros.hpp>

#include "bytes/buffer.hpp"
#include "bytes/field.hpp"
#include "bytes/wide.hpp"
#include "support/random.hpp"

namespace underlay::testing {

TEST_CASE("a buffer keeps its storage until it must grow") {
  Buffer buffer;
  const void* first = buffer.reserve<uint32_t>(100);
  CHECK(buffer.capacity() >= 400 + Buffer::kSlack);
  CHECK(buffer.reserve(400) == first);
  buffer.reserve(401);
  CHECK(buffer.capacity() >= 401 + Buffer::kSlack);
}

TEST_CASE("wide copies and fills stay within the source and the slack") {
  Random random(1);
  for (size_t count = 0; count < 300; ++count) {
    const std::string source = random.string(count + count % 20);
    const ByteString exact(source.begin(), source.end());
    Buffer buffer;
    copyFront(buffer.reserve(count), exact, count);
    REQUIRE(asText({buffer.data(), count}) == source.substr(0, count));
    fillWide(buffer.reserve<uint32_t>(count), 0x01020304U, count);
    REQUIRE(std::ranges::count(std::span(buffer.data<uint32_t>(), count), 0x01020304U) == static_cast<int>(count));
  }
}

TEST_CASE("a group that is left open covers what was read") {
  const ByteString bytes = fromHex("01 feff");
  Cursor cursor(bytes, 7);
  Recorder recorder;
  recorder.open("outer", 7, "Outer.");
  readField<uint8_t>(cursor, recorder, "one", "One.");
  recorder.open("inner", 8, "Inner.");
  readField<int16_t>(cursor, recorder, "two", "Two.");
  const auto& parts = recorder.parts();
  REQUIRE(parts.size() == 4);
  CHECK(parts[0].span == Span{7, 10});
  CHECK(parts[2].span == Span{8, 10});
  CHECK(parts[3].depth == 2);
  CHECK(parts[3].number == -2);
}

}  // namespace underlay::testing
