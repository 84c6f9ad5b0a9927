#include "values/variant_binary.hpp"

#include <catch2/catch_test_macros.hpp>

#include "support/random.hpp"
#include "text/format.hpp"

// The bytes are laid out from VariantEncoding.md.
namespace underlay::testing {
namespace {

const VariantMetadata kKeys{{"c", "b", "a\"", "b"}};

Observed<std::string> json(const std::string& digits, const VariantMetadata* metadata = &kKeys) {
  const ByteString bytes = fromHex(digits);
  auto observed = withBothObservers(bytes.size(), [&](auto& observer) {
    std::string out;
    writeVariantJson(Cursor(bytes, kBase), metadata, out, observer);
    return out;
  });
  CHECK((observed.fault || observed.end() == kBase + bytes.size()));
  return observed;
}

Observed<std::string> keys(const std::string& digits) {
  const ByteString bytes = fromHex(digits);
  return withBothObservers(bytes.size(), [&](auto& observer) {
    std::string joined;
    for (const auto key : readVariantMetadata(Cursor(bytes, kBase), observer).keys) joined += format("<{}>", key);
    return joined;
  });
}

/// An array of `copies` elements that are all the one value.
std::string arrayOf(const std::string& digits, int copies) {
  const size_t size = fromHex(digits).size();
  return format("07 {:02x} {} {:02x}{:02x} {}", copies, std::string(size_t{4} * copies, '0'), size % 256, size / 256,
                digits);
}

}  // namespace

TEST_CASE("each Variant scalar takes its JSON form, and is refused when cut short") {
  const std::vector<std::pair<std::string, std::string>> scalars{
      {"00", "null"},
      {"04", "true"},
      {"08", "false"},
      {"0c ff", "-1"},
      {"10 d204", "1234"},
      {"14 00000080", "-2147483648"},
      {"18 ffffffffffffff7f", "9223372036854775807"},
      {"1c 9a9999999999b93f", "0.1"},
      {"1c 000000000000f87f", R"("NaN")"},
      {"20 02 1efbffff", R"("-12.50")"},
      {"24 00 0100000001000000", R"("4294967297")"},
      {"28 03 00000000000000000100000000000000", R"("18446744073709551.616")"},
      {"2c ffffffff", R"("1969-12-31")"},
      {"30 0100000000000000", R"("1970-01-01T00:00:00.000001Z")"},
      {"34 0100000000000000", R"("1970-01-01T00:00:00.000001")"},
      {"38 cdcccc3d", "0.1"},
      {"3c 02000000 00ff", R"("00ff")"},
      {"40 02000000 c3a9", R"("é")"},
      {"44 41420f0000000000", R"("00:00:01.000001")"},
      {"48 0100000000000000", R"("1970-01-01T00:00:00.000000001Z")"},
      {"4c 0100000000000000", R"("1970-01-01T00:00:00.000000001")"},
      {"50 f81d4fae7dec11d0a76500a0c91e6bf6", R"("f81d4fae-7dec-11d0-a765-00a0c91e6bf6")"},
      {"01", R"("")"},
      {"09 6122", R"("a\"")"},
  };
  for (const auto& [digits, expected] : scalars) {
    CHECK(json(digits).result == expected);
    CHECK(json(digits.substr(0, digits.size() - 2)).code() == "bad-variant");
  }
}

TEST_CASE("a Variant object's values may lie in any order") {
  const std::string object = "02 03 020100 04020006 0c03 0c02 0c01";
  CHECK(json(object).result == R"({"a\"":1,"b":2,"c":3})");
  CHECK(json(object, nullptr).result == R"({"2":1,"1":2,"0":3})");
  const ByteString bytes = fromHex(object);
  std::string listed;
  for (const auto& [key, value] : variantFields(Cursor(bytes), kKeys).value())
    listed += format("{}={} ", key, hex(value));
  CHECK(listed == "a\"=0c01 b=0c02 c=0c03 ");
  CHECK(!variantFields(Cursor(fromHex("03 00 00")), kKeys));
}

TEST_CASE("Variant containers come in every width, and nest") {
  CHECK(json("02 00 00").result == "{}");
  CHECK(json("5a 01000000 0100 000000 010000 04").result == R"({"b":true})");
  CHECK(json("1f 02000000 00000000 03000000 04000000 030000 00").result == "[[],null]");
  CHECK(json("03 02 01 03 05  ff 04 ff 08 ff  ff").result == "[true,false]");
}

TEST_CASE("a malformed Variant is refused") {
  CHECK(json("02 01 04 0001 00").code() == "bad-variant");        // no such key
  CHECK(json("02 02 0103 000102 0000").code() == "bad-variant");  // one key under two ids
  CHECK(json("03 01 0201 00").code() == "bad-variant");           // an offset past the end
  CHECK(json("03 02 000102 0c00").code() == "bad-variant");       // members that overlap
  CHECK(json("13 ffffffff 00").code() == "bad-variant");
  CHECK(json("20 27 00000000").code() == "bad-variant");
  CHECK(json("54").code() == "unsupported-variant");
}

TEST_CASE("Variant values nest, and share bytes, up to the limits") {
  std::string nested = "00";
  for (int depth = 0; depth < limits::kNesting; ++depth) nested = arrayOf(nested, 1);
  CHECK(json(nested).code() == "no fault");
  CHECK(json(arrayOf(nested, 1)).code() == "over-limit");
  std::string shared = arrayOf("04", 2);
  CHECK(json(shared).result == "[true,true]");
  for (int depth = 0; depth < 60; ++depth) shared = arrayOf(shared, 2);
  CHECK(json(shared).code() == "over-limit");
}

TEST_CASE("Variant metadata lists its keys") {
  CHECK(keys("11 03 00000103 616263").result == "<><a><bc>");
  CHECK(keys("61 0100 0000 0200 6869").result == "<hi>");
  CHECK(keys("01 00 00").code() == "no fault");
  CHECK(keys("01 00").code() == "no fault");
  CHECK(keys("02 00 00").code() == "unsupported-variant");
  for (const char* bad : {"", "01 02 000201 6162", "01 01 0002 61", "c1 ffffffff"})
    CHECK(keys(bad).code() == "bad-variant");
}

}  // namespace underlay::testing
