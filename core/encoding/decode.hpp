#pragma once

#include <array>

#include "bytes/cursor.hpp"
#include "bytes/observer.hpp"
#include "encoding/batch.hpp"
#include "format/page_header.hpp"

// Both decoders are defined for NullObserver and Recorder, leave the cursor after what they read, and throw a Fault
// that points at the bad bytes.
namespace underlay {

struct LevelSection {
  Encoding encoding = Encoding::Rle;
  /// 0 for a column without such levels, whose section takes no bytes and must not be decoded.
  uint8_t maxLevel = 1;
  uint32_t count = 0;
  /// Version 1 pages put a length before RLE levels. Otherwise RLE levels take the whole cursor.
  bool lengthPrefixed = false;
};

struct Levels {
  const uint8_t* data = nullptr;
  /// How many equal the maximum, and how many are 0: the values present, and the rows begun.
  uint32_t atMax = 0;
  uint32_t atZero = 0;
};

/// A level above the maximum is the fault "bad-level".
template <class Observer>
Levels decodeLevels(const LevelSection& section, Cursor& cursor, Buffer& out, Observer& observer);

/// The repetition and the definition levels of a data page, in the order in which they are stored.
std::array<LevelSection, 2> levelSections(const PageHeader& header, uint8_t maxRepetition, uint8_t maxDefinition);
/// Moves past a section without decoding it.
void skipLevels(const LevelSection& section, Cursor& cursor);

struct ValueSection {
  Encoding encoding = Encoding::Plain;
  PhysicalType type = PhysicalType::Int32;
  /// Of FIXED_LEN_BYTE_ARRAY.
  uint32_t typeLength = 0;
  /// Non-null values, already within limits::kPageValues.
  uint32_t count = 0;
  /// Null when the chunk has none.
  const Batch* dictionary = nullptr;
  /// What the first DELTA_BYTE_ARRAY value may share a prefix with: see WriterBug::CarriedPrefix.
  Bytes previousValue = {};
};

/// Faults: "too-few-values", "bad-dictionary-index", "missing-dictionary", "bad-encoding" (malformed, or not for this
/// type), "unsupported-encoding", "over-limit".
template <class Observer>
void decodeValues(const ValueSection& section, Cursor& cursor, Batch& out, Observer& observer);

}  // namespace underlay
