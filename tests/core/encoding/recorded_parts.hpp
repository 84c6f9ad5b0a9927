#pragma once

#include "encoding/encoders.hpp"

namespace underlay::testing {

/// Reads items from nothing but the bits that the parts name, as `locate` does.
class RecordedParts {
 public:
  RecordedParts(const std::vector<Part>& parts, Bytes bytes) : parts_(parts), bytes_(bytes) {}

  /// The items of runs and packed parts.
  Numbers numbers(Holds holds) const {
    Numbers items;
    for (const Part& part : parts_) {
      if (part.holds != holds) continue;
      demand(part.first == items.size(), "items are numbered in order");
      for (uint32_t i = 0; i < part.count; ++i) items.push_back(item(part, i));
    }
    return items;
  }

  /// A first value, then running sums.
  Numbers sums(Holds first, Holds rest) const {
    Numbers items;
    for (const Part& part : parts_) {
      if (part.holds != first && part.holds != rest) continue;
      demand(part.first == items.size(), "items are numbered in order");
      if (part.shape == Shape::Item) {
        demand(Cursor(body(part)).zigzag() == part.number, "a first value's bytes hold it");
        items.push_back(part.number);
      }
      for (uint32_t i = 0; part.shape == Shape::Packed && i < part.count; ++i) {
        items.push_back(items.back() + static_cast<uint64_t>(part.number) + item(part, i));
      }
    }
    return items;
  }

  /// Each value's bytes, joined from every part that names some.
  Values strings(Holds holds, size_t count) const {
    Values values(count);
    for (const Part& part : parts_) {
      for (size_t i = 0; part.holds == holds && i < part.count; ++i) {
        const size_t width = part.shape == Shape::Fixed ? part.number : 1;
        demand(part.shape != Shape::Stream || values[i].size() == static_cast<size_t>(part.number), "streams count up");
        values.at(part.first + i) +=
            asText(part.shape == Shape::Item ? body(part) : body(part).subspan(i * width, width));
      }
    }
    return values;
  }

 private:
  Bytes body(const Part& part) const {
    return bytes_.subspan(part.span.start - kBase, part.span.size()).subspan(part.lead);
  }

  uint64_t item(const Part& part, size_t index) const {
    const Bytes bytes = body(part);
    if (part.shape == Shape::Run) {
      demand(loadUnsigned(bytes) == static_cast<uint64_t>(part.number), "a run's bytes hold its item");
      return part.number;
    }
    const bool highestFirst = part.shape == Shape::PackedMsb;
    uint64_t item = 0;
    for (size_t bit = 0; bit < part.bits; ++bit) {
      const size_t at = index * part.bits + bit;
      const uint64_t one = bytes[at / 8] >> (highestFirst ? 7 - at % 8 : at % 8) & 1;
      item = highestFirst ? item << 1 | one : item | one << bit;
    }
    return item;
  }

  const std::vector<Part>& parts_;
  Bytes bytes_;
};

}  // namespace underlay::testing
