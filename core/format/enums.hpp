#pragma once

#include <cstdint>
#include <string>

namespace underlay {

// A file may hold a number that has no name here, so every switch over these needs a default.

enum class PhysicalType : int32_t { Boolean, Int32, Int64, Int96, Float, Double, ByteArray, FixedLenByteArray };
enum class Repetition : int32_t { Required, Optional, Repeated };
enum class PageType : int32_t { Data, Index, Dictionary, DataV2 };
enum class BoundaryOrder : int32_t { Unordered, Ascending, Descending };
enum class Encoding : int32_t {
  Plain = 0,
  PlainDictionary = 2,
  Rle = 3,
  BitPacked = 4,
  DeltaBinaryPacked = 5,
  DeltaLengthByteArray = 6,
  DeltaByteArray = 7,
  RleDictionary = 8,
  ByteStreamSplit = 9,
  Alp = 10,
};
enum class TimeUnit : uint8_t { Millis, Micros, Nanos };
enum class Codec : int32_t;  // codec/decompress.hpp

inline bool usesDictionary(Encoding encoding) {
  return encoding == Encoding::PlainDictionary || encoding == Encoding::RleDictionary;
}

/// Thrift's own names; "unknown (12)" for a number without one.
std::string nameOf(PhysicalType type);
std::string nameOf(Repetition repetition);
std::string nameOf(PageType type);
std::string nameOf(BoundaryOrder order);
std::string nameOf(Encoding encoding);
std::string nameOf(Codec codec);

}  // namespace underlay
