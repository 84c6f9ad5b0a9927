#include "format/logical_type.hpp"

#include "bytes/utf8.hpp"
#include "format/spec/schema.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

using thrift::Field;

/// Stands for a type whose unit we do not know: its values must not be shown in a guessed one.
constexpr auto kUnknownUnit = static_cast<Logical>(-2);

bool readDecimalField(Cursor& cursor, Field field, LogicalType& type) {
  switch (field.key()) {
    case spec::kDecimalType["scale"]: type.scale = thrift::readAs<int32_t>(cursor); return true;
    case spec::kDecimalType["precision"]: type.precision = thrift::readAs<int32_t>(cursor); return true;
    default: return false;
  }
}

/// TimeType has the same fields.
bool readTimestampField(Cursor& cursor, Field field, LogicalType& type) {
  switch (field.key()) {
    case spec::kTimestampType["isAdjustedToUTC"]: type.utc = field.truth(); return true;
    case spec::kTimestampType["unit"]:
      if (const int32_t unit = thrift::readUnionId(cursor); unit >= 1 && unit <= 3) {
        type.unit = static_cast<TimeUnit>(unit - 1);
      } else {
        type.kind = kUnknownUnit;
      }
      return true;
    default: return false;
  }
}

bool readIntegerField(Cursor& cursor, Field field, LogicalType& type) {
  switch (field.key()) {
    case spec::kIntType["bitWidth"]: type.bitWidth = cursor.byte(); return true;
    case spec::kIntType["isSigned"]: type.isSigned = field.truth(); return true;
    default: return false;
  }
}

/// GeometryType has the first of the same fields.
bool readGeographyField(Cursor& cursor, Field field, LogicalType& type) {
  switch (field.key()) {
    case spec::kGeographyType["crs"]: type.crs = thrift::readString(cursor); return true;
    case spec::kGeographyType["algorithm"]: type.edgeAlgorithm = thrift::readAs<int32_t>(cursor); return true;
    default: return false;
  }
}

std::string crsName(const LogicalType& type) {
  return type.crs.empty() ? "OGC:CRS84" : shortened(utf8(asBytes(type.crs)), 40);
}

}  // namespace

LogicalType readLogicalType(Cursor& cursor) {
  LogicalType type;
  thrift::readStruct(cursor, [&](Field member) {
    if (member.wire != thrift::Wire::Struct) return false;
    type.kind = static_cast<Logical>(member.id);
    thrift::readStruct(cursor, [&](Field field) {
      switch (static_cast<Logical>(member.id)) {
        case Logical::Decimal: return readDecimalField(cursor, field, type);
        case Logical::Time:
        case Logical::Timestamp: return readTimestampField(cursor, field, type);
        case Logical::Integer: return readIntegerField(cursor, field, type);
        case Logical::Geometry:
        case Logical::Geography: return readGeographyField(cursor, field, type);
        default: return false;
      }
    });
    return true;
  });
  return type;
}

LogicalType fromConvertedType(int32_t converted, int32_t precision, int32_t scale) {
  switch (converted) {
    case 0: return {Logical::String};
    case 1: return {Logical::Map};
    case 2: return {Logical::MapKeyValue};
    case 3: return {Logical::List};
    case 4: return {Logical::Enum};
    case 5: return {Logical::Decimal, precision, scale};
    case 6: return {Logical::Date};
    case 7:
    case 8: return {.kind = Logical::Time, .utc = true, .unit = static_cast<TimeUnit>(converted - 7)};
    case 9:
    case 10: return {.kind = Logical::Timestamp, .utc = true, .unit = static_cast<TimeUnit>(converted - 9)};
    case 19: return {Logical::Json};
    case 20: return {Logical::Bson};
    case 21: return {Logical::Interval};
    default: break;
  }
  // UINT_8 to UINT_64, then INT_8 to INT_64.
  if (converted < 11 || converted > 18) return {};
  return {.kind = Logical::Integer, .bitWidth = 8 << (converted - 11) % 4, .isSigned = converted >= 15};
}

std::string nameOf(const LogicalType& type) {
  const auto id = static_cast<int32_t>(type.kind);
  const thrift::FieldSpec* member = spec::kLogicalType.find({id, thrift::Wire::Struct});
  switch (type.kind) {
    case Logical::None: return "";
    case Logical::MapKeyValue: return "MAP_KEY_VALUE";
    case Logical::Interval: return "INTERVAL";
    case Logical::Decimal: return format("DECIMAL({}, {})", type.precision, type.scale);
    case Logical::Integer: return format("{}INT({})", type.isSigned ? "" : "U", type.bitWidth);
    case Logical::Time:
    case Logical::Timestamp:
      return format("{}({}, {})", member->name, spec::kTimeUnit.fields[static_cast<size_t>(type.unit)].name,
                    type.utc ? "UTC" : "local");
    case Logical::Geometry: return format("GEOMETRY({})", crsName(type));
    case Logical::Geography:
      return format("GEOGRAPHY({}, {})", crsName(type), thrift::enumName(spec::kEdgeAlgorithms, type.edgeAlgorithm));
    default:
      if (type.kind == kUnknownUnit) return "unknown (time unit)";
      return member != nullptr ? std::string(member->name) : format("unknown ({})", id);
  }
}

bool canAnnotate(const LogicalType& type, PhysicalType physical, int32_t typeLength) {
  using enum PhysicalType;
  switch (type.kind) {
    case Logical::String:
    case Logical::Enum:
    case Logical::Json:
    case Logical::Bson:
    case Logical::Geometry:
    case Logical::Geography: return physical == ByteArray;
    case Logical::Decimal:
      return physical == Int32 || physical == Int64 || physical == ByteArray || physical == FixedLenByteArray;
    case Logical::Date: return physical == Int32;
    case Logical::Time: return physical == (type.unit == TimeUnit::Millis ? Int32 : Int64);
    case Logical::Timestamp: return physical == Int64 || (physical == FixedLenByteArray && typeLength == 12);
    case Logical::Integer:
      if (type.bitWidth == 64) return physical == Int64;
      return physical == Int32 && (type.bitWidth == 8 || type.bitWidth == 16 || type.bitWidth == 32);
    case Logical::Interval: return physical == FixedLenByteArray && typeLength == 12;
    case Logical::Uuid: return physical == FixedLenByteArray && typeLength == 16;
    case Logical::Float16: return physical == FixedLenByteArray && typeLength == 2;
    case Logical::MapKeyValue:
    case Logical::Map:
    case Logical::List:
    case Logical::Variant:
    case Logical::File: return false;
    default: return true;
  }
}

}  // namespace underlay
