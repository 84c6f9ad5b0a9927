#pragma once

#include "format/spec/common.hpp"

/// The schema and its logical types.
namespace underlay::spec {

inline constexpr StructSpec kMilliSeconds{"MilliSeconds", "Thousandths of a second."};
inline constexpr StructSpec kMicroSeconds{"MicroSeconds", "Millionths of a second."};
inline constexpr StructSpec kNanoSeconds{"NanoSeconds", "Billionths of a second."};

inline constexpr FieldSpec kTimeUnitFields[] = {
    {1, "MILLIS", structOf(kMilliSeconds), kOptional, ""},
    {2, "MICROS", structOf(kMicroSeconds), kOptional, ""},
    {3, "NANOS", structOf(kNanoSeconds), kOptional, ""},
};
inline constexpr StructSpec kTimeUnit{"TimeUnit", "What one tick is.", kTimeUnitFields, true};

inline constexpr StructSpec kStringType{"StringType", "The bytes are UTF-8 text."};
inline constexpr StructSpec kMapType{"MapType", "The group holds repeated pairs of key and value."};
inline constexpr StructSpec kListType{"ListType", "The group holds repeated elements."};
inline constexpr StructSpec kEnumType{"EnumType", "The bytes are a name from a fixed set, in UTF-8."};
inline constexpr StructSpec kDateType{"DateType", "Days since 1970-01-01."};
inline constexpr StructSpec kNullType{"NullType", "Every value is null; the writer never learned a type."};
inline constexpr StructSpec kJsonType{"JsonType", "The bytes are a JSON document."};
inline constexpr StructSpec kBsonType{"BsonType", "The bytes are a BSON document."};
inline constexpr StructSpec kUUIDType{"UUIDType", "Sixteen bytes of UUID, most significant first."};
inline constexpr StructSpec kFloat16Type{"Float16Type", "A half-precision float in two little-endian bytes."};
inline constexpr StructSpec kFileType{"FileType",
                                      "The group refers to bytes: inline, elsewhere in this file, or behind a URI."};

inline constexpr FieldSpec kDecimalTypeFields[] = {
    {1, "scale", kI32, kRequired, "Digits after the decimal point."},
    {2, "precision", kI32, kRequired, "The most digits that a value may have."},
};
inline constexpr StructSpec kDecimalType{
    "DecimalType", "An exact number, stored as an integer without its decimal point.", kDecimalTypeFields};

inline constexpr FieldSpec kTimeTypeFields[] = {
    {1, "isAdjustedToUTC", kBool, kRequired, "Whether the time is in UTC, or on a wall clock of no stated zone."},
    {2, "unit", structOf(kTimeUnit), kRequired, ""},
};
inline constexpr StructSpec kTimeType{"TimeType", "A time of day, as ticks since midnight.", kTimeTypeFields};

inline constexpr FieldSpec kTimestampTypeFields[] = {
    {1, "isAdjustedToUTC", kBool, kRequired, "Whether this is an instant, or a wall clock reading of no stated zone."},
    {2, "unit", structOf(kTimeUnit), kRequired, ""},
};
inline constexpr StructSpec kTimestampType{"TimestampType", "A date and time, as ticks since 1970-01-01.",
                                           kTimestampTypeFields};

inline constexpr FieldSpec kIntTypeFields[] = {
    {1, "bitWidth", kI8, kRequired, "8, 16, 32 or 64; the narrow ones are stored as INT32."},
    {2, "isSigned", kBool, kRequired, "Whether the top bit is a sign. It decides the sort order too."},
};
inline constexpr StructSpec kIntType{"IntType", "An integer of a stated width and sign.", kIntTypeFields};

inline constexpr FieldSpec kVariantTypeFields[] = {
    {1, "specification_version", kI8, kOptional, "The version of the Variant encoding."},
};
inline constexpr StructSpec kVariantType{
    "VariantType", "A semi-structured value, split into metadata, a binary value and perhaps typed columns.",
    kVariantTypeFields};

inline constexpr FieldSpec kGeometryTypeFields[] = {
    {1, "crs", kString, kOptional, "The coordinate reference system; OGC:CRS84 when absent."},
};
inline constexpr StructSpec kGeometryType{"GeometryType", "Shapes on a plane, as well-known binary.",
                                          kGeometryTypeFields};

inline constexpr FieldSpec kGeographyTypeFields[] = {
    {1, "crs", kString, kOptional, "The coordinate reference system; OGC:CRS84 when absent."},
    {2, "algorithm", enumOf(kEdgeAlgorithms), kOptional,
     "The path that an edge takes between two points; SPHERICAL when absent."},
};
inline constexpr StructSpec kGeographyType{"GeographyType", "Shapes on the globe, as well-known binary.",
                                           kGeographyTypeFields};

inline constexpr FieldSpec kLogicalTypeFields[] = {
    {1, "STRING", structOf(kStringType), kOptional, ""},
    {2, "MAP", structOf(kMapType), kOptional, ""},
    {3, "LIST", structOf(kListType), kOptional, ""},
    {4, "ENUM", structOf(kEnumType), kOptional, ""},
    {5, "DECIMAL", structOf(kDecimalType), kOptional, ""},
    {6, "DATE", structOf(kDateType), kOptional, ""},
    {7, "TIME", structOf(kTimeType), kOptional, ""},
    {8, "TIMESTAMP", structOf(kTimestampType), kOptional, ""},
    {10, "INTEGER", structOf(kIntType), kOptional, ""},
    {11, "UNKNOWN", structOf(kNullType), kOptional, ""},
    {12, "JSON", structOf(kJsonType), kOptional, ""},
    {13, "BSON", structOf(kBsonType), kOptional, ""},
    {14, "UUID", structOf(kUUIDType), kOptional, ""},
    {15, "FLOAT16", structOf(kFloat16Type), kOptional, ""},
    {16, "VARIANT", structOf(kVariantType), kOptional, ""},
    {17, "GEOMETRY", structOf(kGeometryType), kOptional, ""},
    {18, "GEOGRAPHY", structOf(kGeographyType), kOptional, ""},
    {19, "FILE", structOf(kFileType), kOptional, ""},
};
inline constexpr StructSpec kLogicalType{"LogicalType", "What the stored values mean.", kLogicalTypeFields, true};

inline constexpr FieldSpec kSchemaElementFields[] = {
    {1, "type", enumOf(kTypes), kOptional, "How values are stored. Only a column has one."},
    {2, "type_length", kI32, kOptional, "The bytes in each value of a FIXED_LEN_BYTE_ARRAY."},
    {3, "repetition_type", enumOf(kRepetitions), kOptional,
     "Whether the field appears exactly once, at most once, or any number of times."},
    {4, "name", kString, kRequired, "The field's name within its parent."},
    {5, "num_children", kI32, kOptional, "How many fields this group has. They follow it in the list, depth first."},
    {6, "converted_type", enumOf(kConvertedTypes), kOptional,
     "The older way to say what values mean, kept for old readers."},
    {7, "scale", kI32, kOptional, "Digits after the point, for the converted type DECIMAL."},
    {8, "precision", kI32, kOptional, "The most digits in a value, for the converted type DECIMAL."},
    {9, "field_id", kI32, kOptional, "An id that survives renaming, used by table formats such as Iceberg."},
    {10, "logicalType", structOf(kLogicalType), kOptional, ""},
};
inline constexpr StructSpec kSchemaElement{
    "SchemaElement", "One field of the schema: a group if it has children, otherwise a column.", kSchemaElementFields};

}  // namespace underlay::spec
