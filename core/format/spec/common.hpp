#pragma once

#include "thrift/spec.hpp"

/// parquet.thrift as tables: its enums, and the structs that the footer and the pages share.
namespace underlay::spec {

using thrift::enumOf;
using thrift::FieldSpec;
using thrift::listOf;
using thrift::structOf;
using thrift::StructSpec;
using thrift::TypeSpec;
using thrift::Wire;

/// How a value is presented.
enum Hint : uint8_t {
  Plain,
  Text,
  ByteCount,
  Offset,
  /// A value of the column's own type.
  Bound,
  Checksum,
};

inline constexpr bool kRequired = true;
inline constexpr bool kOptional = false;
inline constexpr TypeSpec kBool{.wire = Wire::True};
inline constexpr TypeSpec kI8{.wire = Wire::I8};
inline constexpr TypeSpec kI16{.wire = Wire::I16};
inline constexpr TypeSpec kI32{.wire = Wire::I32};
inline constexpr TypeSpec kI64{.wire = Wire::I64};
inline constexpr TypeSpec kDouble{.wire = Wire::Double};
inline constexpr TypeSpec kBinary{.wire = Wire::Binary};
inline constexpr TypeSpec kString{.wire = Wire::Binary, .hint = Text};
inline constexpr TypeSpec kBound{.wire = Wire::Binary, .hint = Bound};
inline constexpr TypeSpec kSize32{.wire = Wire::I32, .hint = ByteCount};
inline constexpr TypeSpec kSize64{.wire = Wire::I64, .hint = ByteCount};
inline constexpr TypeSpec kOffset{.wire = Wire::I64, .hint = Offset};
inline constexpr TypeSpec kChecksum{.wire = Wire::I32, .hint = Checksum};

inline constexpr std::string_view kTypes[] = {"BOOLEAN", "INT32",  "INT64",      "INT96",
                                              "FLOAT",   "DOUBLE", "BYTE_ARRAY", "FIXED_LEN_BYTE_ARRAY"};
inline constexpr std::string_view kConvertedTypes[] = {"UTF8",
                                                       "MAP",
                                                       "MAP_KEY_VALUE",
                                                       "LIST",
                                                       "ENUM",
                                                       "DECIMAL",
                                                       "DATE",
                                                       "TIME_MILLIS",
                                                       "TIME_MICROS",
                                                       "TIMESTAMP_MILLIS",
                                                       "TIMESTAMP_MICROS",
                                                       "UINT_8",
                                                       "UINT_16",
                                                       "UINT_32",
                                                       "UINT_64",
                                                       "INT_8",
                                                       "INT_16",
                                                       "INT_32",
                                                       "INT_64",
                                                       "JSON",
                                                       "BSON",
                                                       "INTERVAL"};
inline constexpr std::string_view kRepetitions[] = {"REQUIRED", "OPTIONAL", "REPEATED"};
inline constexpr std::string_view kEncodings[] = {"PLAIN",
                                                  "",
                                                  "PLAIN_DICTIONARY",
                                                  "RLE",
                                                  "BIT_PACKED",
                                                  "DELTA_BINARY_PACKED",
                                                  "DELTA_LENGTH_BYTE_ARRAY",
                                                  "DELTA_BYTE_ARRAY",
                                                  "RLE_DICTIONARY",
                                                  "BYTE_STREAM_SPLIT",
                                                  "ALP"};
inline constexpr std::string_view kCodecs[] = {"UNCOMPRESSED", "SNAPPY", "GZIP", "LZO",
                                               "BROTLI",       "LZ4",    "ZSTD", "LZ4_RAW"};
inline constexpr std::string_view kPageTypes[] = {"DATA_PAGE", "INDEX_PAGE", "DICTIONARY_PAGE", "DATA_PAGE_V2"};
inline constexpr std::string_view kBoundaryOrders[] = {"UNORDERED", "ASCENDING", "DESCENDING"};
inline constexpr std::string_view kEdgeAlgorithms[] = {"SPHERICAL", "VINCENTY", "THOMAS", "ANDOYER", "KARNEY"};

inline constexpr FieldSpec kStatisticsFields[] = {
    {1, "max", kBound, kOptional,
     "The old upper bound. It was found by signed comparison, so it is wrong for strings and unsigned numbers."},
    {2, "min", kBound, kOptional,
     "The old lower bound. It was found by signed comparison, so it is wrong for strings and unsigned numbers."},
    {3, "null_count", kI64, kOptional, "How many values are null. When absent the count is unknown, not zero."},
    {4, "distinct_count", kI64, kOptional, "How many different values there are."},
    {5, "max_value", kBound, kOptional,
     "No value is above this, in the column's own sort order. A writer may shorten it."},
    {6, "min_value", kBound, kOptional,
     "No value is below this, in the column's own sort order. A writer may shorten it."},
    {7, "is_max_value_exact", kBool, kOptional, "Whether max_value really occurs, rather than being only a bound."},
    {8, "is_min_value_exact", kBool, kOptional, "Whether min_value really occurs, rather than being only a bound."},
    {9, "nan_count", kI64, kOptional,
     "How many values are NaN. Bounds leave NaN out, so without this a reader must assume some."},
};
inline constexpr StructSpec kStatistics{
    "Statistics", "Bounds and counts that let a reader skip these values without reading them.", kStatisticsFields};

}  // namespace underlay::spec
