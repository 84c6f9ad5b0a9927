#include "harness.hpp"
#include "values/variant_binary.hpp"

using namespace underlay;

/// A byte gives the size of the metadata, which the value follows.
FUZZ_TARGET(variant) {
  if (input.empty() || input[0] >= input.size()) return;
  const Cursor keys(input.subspan(1, input[0]), testing::kBase);
  const Cursor value(input.subspan(1 + input[0]), testing::kBase);
  const auto read = testing::withBothObservers(
      keys.remaining(), [&](auto& observer) { return readVariantMetadata(keys, observer).keys; });
  const VariantMetadata metadata{read.result};
  const auto json = testing::withBothObservers(value.remaining(), [&](auto& observer) {
    std::string out;
    writeVariantJson(value, read.fault ? nullptr : &metadata, out, observer);
    return out;
  });
  if (json.fault) return;
  testing::demand(json.end() == value.restSpan().end, "every byte has a part");
  if (!read.fault) {
    testing::demand(variantFields(value, metadata).has_value() == json.result.starts_with('{'), "objects have fields");
  }
}
