#include "format/arrow_schema.hpp"

#include <catch2/catch_test_macros.hpp>

namespace underlay::testing {
namespace {

/// By pyarrow 25, of a: string, b: dictionary, s: struct<a: dictionary, b: string>.
constexpr std::string_view kArrowSchema =
    "/////2gBAAAQAAAAAAAKAAwABgAFAAgACgAAAAABBAAEAAAAFP///wQAAAADAAAAGAEAALgAAAAEAAAABP///wAAAQ0YAAAAHAAAAAQAAAAC"
    "AAAAOAAAABAAAAABAAAAcwAAAPz+//8w////AAABBRAAAAAUAAAABAAAAAAAAAABAAAAYgAAACD///+w////AAABBRQAAABAAAAAHAAAAAQA"
    "AAAAAAAAAQAAAGEAAAAIABQACAAEAAgAAAAQAAAAAQAAAAAAAAAAAAAArP///wAAAAEIAAAAcP///xAAGAAIAAYABwAMABAAFAAQAAAAAAAB"
    "BRQAAAA8AAAAHAAAAAQAAAAAAAAAAQAAAGIAAAAIAAgAAAAEAAgAAAAMAAAACAAMAAgABwAIAAAAAAAAAQgAAADM////EAAUAAgABgAHAAwA"
    "AAAQABAAAAAAAAEFEAAAABgAAAAEAAAAAAAAAAEAAABhAAAABAAEAAQAAAA=";

/// A digit for each of the columns a, b, s.a and s.b.
std::string dictionariesIn(std::string_view base64) {
  const auto leaf = [](std::string_view name) {
    return SchemaElement{.name = name, .type = PhysicalType::ByteArray, .repetition = Repetition::Optional};
  };
  const SchemaElement group{.name = "s", .repetition = Repetition::Optional, .numChildren = 2};
  const Schema schema({{.name = "root", .numChildren = 3}, leaf("a"), leaf("b"), group, leaf("a"), leaf("b")});
  const Footer footer{.keyValues = {{kArrowSchemaKey, base64}}};
  std::string digits;
  for (const SchemaNode* column : schema.columns()) digits += isArrowDictionary(footer, *column) ? '1' : '0';
  return digits;
}

TEST_CASE("an Arrow schema's dictionaries are found by their paths") {
  CHECK(dictionariesIn(kArrowSchema) == "0110");
  CHECK(dictionariesIn(encodeArrowSchema(decodeArrowSchema(kArrowSchema).substr(4))) == "0110");
  CHECK(dictionariesIn("not base64!") == "0000");
}

TEST_CASE("a cut or damaged Arrow schema is read within its bytes") {
  const std::string sound = decodeArrowSchema(kArrowSchema);
  size_t changed = 0;
  for (size_t at = 0; at < sound.size(); ++at) {
    const std::string cut = dictionariesIn(encodeArrowSchema(sound.substr(0, at)));
    CHECK((cut[0] == '0' && cut[3] == '0'));
    for (const char value : {'\x00', '\x7f', '\x80', '\xff'}) {
      std::string damaged = sound;
      damaged[at] = value;
      changed += dictionariesIn(encodeArrowSchema(damaged)) == "0110" ? 0 : 1;
    }
  }
  CHECK(changed > 0);
}

}  // namespace
}  // namespace underlay::testing
