#include "thrift/compact.hpp"

#include <catch2/catch_test_macros.hpp>

#include "support/faults.hpp"
#include "support/random.hpp"

// The bytes are worked out from Thrift's description of the compact protocol.
namespace underlay::thrift {
namespace {

using testing::faultOf;
using testing::fromHex;

std::string skipFault(const testing::ByteString& bytes) {
  Cursor cursor(bytes);
  return faultOf([&] { skip(cursor, Wire::Struct); }).code;
}

TEST_CASE("a field's id is a delta from the last, or is written out") {
  const auto bytes = fromHex("15 04 28 01 61 06 f6 27 03 11 00");
  Cursor cursor(bytes);
  std::vector<std::pair<int32_t, Wire>> fields;
  readStruct(cursor, [&](Field field) {
    fields.emplace_back(field.id, field.wire);
    return false;
  });
  CHECK(fields == std::vector<std::pair<int32_t, Wire>>{
                      {1, Wire::I32}, {3, Wire::Binary}, {2555, Wire::I64}, {2556, Wire::True}});
  CHECK(cursor.remaining() == 0);
}

TEST_CASE("the extension field's header, which is not zigzagged, reads as -16384") {
  const auto bytes = fromHex("08 ff ff 01");
  Cursor cursor(bytes);
  CHECK(readField(cursor, 0).id == -16384);
}

TEST_CASE("every type is skipped to its exact end") {
  for (const char* field : {"11", "12", "13 ff", "14 80 01", "17 00 00 00 00 00 00 f0 3f", "18 02 61 62", "19 00",
                            "19 31 01 02 01", "19 22 01 00", "1a 15 02", "1b 00", "1b 02 58 02 01 61 04 00",
                            "1c 1c 00 00", "19 19 25 02 04", "19 f3 0f 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00",
                            "1d 00 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f"}) {
    CAPTURE(field);
    const auto bytes = fromHex(std::string(field) + " 00 ee");
    Cursor cursor(bytes);
    skip(cursor, Wire::Struct);
    CHECK(cursor.remaining() == 1);
  }
}

TEST_CASE("running out of bytes differs from damage") {
  CHECK(skipFault(fromHex("18 05 61")) == "truncated");
  CHECK(skipFault(fromHex("19 f5 ff ff ff ff 07 02")) == "truncated");
  CHECK(skipFault(fromHex("1e 00")) == "bad-thrift");
  CHECK(skipFault(fromHex("10 00")) == "bad-thrift");
  CHECK(skipFault(fromHex("19 10 00 00")) == "bad-thrift");
  CHECK(skipFault(fromHex("15 ff ff ff ff ff ff ff ff ff ff 01 00")) == "bad-varint");
  CHECK(skipFault(testing::ByteString(100'000, 0x1c)) == "bad-thrift");
}

TEST_CASE("a list of another type is refused, unless it is empty") {
  const auto strings = fromHex("18 01 61");
  Cursor cursor(strings);
  CHECK(faultOf([&] { openList(cursor, Wire::Struct); }).code == "bad-thrift");
  const auto untyped = fromHex("00");
  cursor = Cursor(untyped);
  CHECK(openList(cursor, Wire::Struct) == 0);
}

}  // namespace
}  // namespace underlay::thrift
