#include <bit>

#include "encoding/decode.hpp"
#include "encoding/faults.hpp"
#include "encoding/hybrid.hpp"

namespace underlay {
namespace {

uint32_t countEqual(const uint8_t* levels, uint32_t count, uint8_t level) {
  // Byte-wide sums keep 16 levels to an instruction; 240 is the most whole steps that cannot overflow one.
  constexpr uint32_t kBlock = 240;
  uint32_t total = 0;
  for (uint32_t first = 0; first < count; first += kBlock) {
    uint8_t sum = 0;
    const uint32_t end = std::min(count, first + kBlock);
    for (uint32_t i = first; i < end; ++i) sum += levels[i] == level ? 1 : 0;
    total += sum;
  }
  return total;
}

template <class Observer>
void decodeBitPacked(const Runs& runs, Cursor& cursor, uint8_t* out, Observer& observer) {
  const uint64_t start = cursor.position();
  const uint8_t* in = cursor.take(packedBytes(runs.count, runs.bits)).data();
  if (runs.count == 0) return;
  observer.note({.name = "packed",
                 .shape = Shape::PackedMsb,
                 .holds = Holds::Level,
                 .bits = static_cast<uint8_t>(runs.bits),
                 .span = cursor.since(start),
                 .count = runs.count,
                 .meaning = "Levels in the deprecated packing: back to back, from each byte's highest bit down."});
  uint32_t window = 0;
  unsigned bitsInWindow = 0;
  for (uint32_t i = 0; i < runs.count; ++i) {
    if (bitsInWindow < runs.bits) {
      window = window << 8 | *in++;
      bitsInWindow += 8;
    }
    bitsInWindow -= runs.bits;
    out[i] = static_cast<uint8_t>(window >> bitsInWindow & ((1U << runs.bits) - 1));
  }
  checkPacked(runs, out, 0, runs.count, start);
}

Runs runsOf(const LevelSection& section) {
  return {Holds::Level, static_cast<unsigned>(std::bit_width(section.maxLevel)), section.count, section.maxLevel};
}

/// The bytes of a section's levels, without any length before them.
template <class Observer>
Cursor takeLevels(const LevelSection& section, Cursor& cursor, Observer& observer) {
  if (section.encoding == Encoding::Rle) [[likely]] {
    return section.lengthPrefixed ? takePrefixedRuns(cursor, observer) : cursor.section(cursor.remaining());
  }
  if (section.encoding != Encoding::BitPacked) throwWrongEncoding(section.encoding, "levels", cursor.restSpan());
  return cursor.section(packedBytes(section.count, runsOf(section).bits));
}

}  // namespace

std::array<LevelSection, 2> levelSections(const PageHeader& header, uint8_t maxRepetition, uint8_t maxDefinition) {
  const bool isVersion1 = header.type == PageType::Data;
  const auto section = [&](Encoding stated, uint8_t maxLevel) {
    return LevelSection{.encoding = isVersion1 ? stated : Encoding::Rle,
                        .maxLevel = maxLevel,
                        .count = header.numValues,
                        .lengthPrefixed = isVersion1};
  };
  return {section(header.repetitionEncoding, maxRepetition), section(header.definitionEncoding, maxDefinition)};
}

void skipLevels(const LevelSection& section, Cursor& cursor) {
  NullObserver none;
  if (section.maxLevel > 0) takeLevels(section, cursor, none);
}

template <class Observer>
Levels decodeLevels(const LevelSection& section, Cursor& cursor, Buffer& out, Observer& observer) {
  const uint32_t count = section.count;
  const Runs runs = runsOf(section);
  const Span whole = cursor.restSpan();
  if (count == 0 && whole.empty()) return {out.reserve(0)};
  uint8_t* levels = nullptr;
  try {
    Cursor bytes = takeLevels(section, cursor, observer);
    if (section.encoding == Encoding::Rle) [[likely]] {
      expectRuns(runs, bytes);
      levels = out.reserve(count);
      if (decodeRunSection(runs, bytes, levels, observer)) {
        return {levels, levels[0] == section.maxLevel ? count : 0, levels[0] == 0 ? count : 0};
      }
    } else {
      levels = out.reserve(count);
      decodeBitPacked(runs, bytes, levels, observer);
    }
  } catch (Fault& fault) {
    restate(fault, count, "level", whole);
    throw;
  }
  const uint32_t atMax = countEqual(levels, count, section.maxLevel);
  return {levels, atMax, section.maxLevel == 1 ? count - atMax : countEqual(levels, count, 0)};
}

template Levels decodeLevels(const LevelSection&, Cursor&, Buffer&, NullObserver&);
template Levels decodeLevels(const LevelSection&, Cursor&, Buffer&, Recorder&);

}  // namespace underlay
