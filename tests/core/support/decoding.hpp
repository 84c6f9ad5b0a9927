#pragma once

#include "codec/decompress.hpp"
#include "encoding/decode.hpp"
#include "support/both_observers.hpp"

// Each decoder run with both observers, on a copy of its input that has no spare capacity to hide an overread.
namespace underlay::testing {

using Values = std::vector<std::string>;

inline Observed<ByteString> expanded(Codec codec, Bytes stored, uint64_t size) {
  const ByteString exact(stored.begin(), stored.end());
  return withBothObservers(exact.size(), [&](auto& observer) {
    Buffer buffer;
    const Bytes bytes = decompress(codec, Cursor(exact, kBase), size, buffer, observer);
    return ByteString(bytes.begin(), bytes.end());
  });
}

inline Observed<ByteString> levelsOf(const LevelSection& section, Bytes bytes) {
  const ByteString exact(bytes.begin(), bytes.end());
  uint64_t end = 0;
  auto observed = withBothObservers(exact.size(), [&](auto& observer) {
    Buffer buffer;
    Cursor cursor(exact, kBase);
    const Levels levels = decodeLevels(section, cursor, buffer, observer);
    ByteString all(levels.data, levels.data + section.count);
    demand(levels.atMax == std::ranges::count(all, section.maxLevel), "levels at the maximum are counted");
    demand(levels.atZero == std::ranges::count(all, 0), "levels of 0 are counted");
    demand(all.empty() || std::ranges::max(all) <= section.maxLevel, "no level is above the maximum");
    end = cursor.position();
    return all;
  });
  demand(observed.fault || observed.end() == end, "every byte that is read has a part");
  return observed;
}

inline Observed<Values> valuesOf(const ValueSection& section, Bytes bytes) {
  const ByteString exact(bytes.begin(), bytes.end());
  uint64_t end = 0;
  auto observed = withBothObservers(exact.size(), [&](auto& observer) {
    Batch batch;
    Cursor cursor(exact, kBase);
    decodeValues(section, cursor, batch, observer);
    demand(batch.count == section.count, "the batch has the page's count");
    demand((batch.arrays != nullptr) == (section.type == PhysicalType::ByteArray), "byte arrays alone have views");
    Values values;
    values.reserve(batch.count);
    for (uint32_t i = 0; i < batch.count; ++i) values.emplace_back(asText(batch[i]));
    end = cursor.position();
    return values;
  });
  demand(observed.fault || observed.end() == end, "every byte that is read has a part");
  return observed;
}

}  // namespace underlay::testing
