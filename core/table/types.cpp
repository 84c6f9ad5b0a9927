#include "table/types.hpp"

#include <charconv>

#include "bytes/fault.hpp"
#include "bytes/utf8.hpp"
#include "text/format.hpp"
#include "values/value_text.hpp"

namespace underlay::table {
namespace {

struct NamedType {
  std::string_view name;
  PhysicalType physical;
  LogicalType logical = {};
  int32_t length = 0;
};

constexpr LogicalType timestampIn(TimeUnit unit, bool utc) {
  return {.kind = Logical::Timestamp, .utc = utc, .unit = unit};
}

constexpr NamedType kNamedTypes[] = {
    {"boolean", PhysicalType::Boolean},
    {"byte", PhysicalType::Int32, {.kind = Logical::Integer, .bitWidth = 8}},
    {"short", PhysicalType::Int32, {.kind = Logical::Integer, .bitWidth = 16}},
    {"int", PhysicalType::Int32},
    {"long", PhysicalType::Int64},
    {"float", PhysicalType::Float},
    {"double", PhysicalType::Double},
    {"decimal", PhysicalType::FixedLenByteArray, {Logical::Decimal}, 16},
    {"date", PhysicalType::Int32, {Logical::Date}},
    {"time", PhysicalType::Int64, {.kind = Logical::Time, .unit = TimeUnit::Micros}},
    {"timestamp", PhysicalType::Int64, timestampIn(TimeUnit::Micros, false)},
    {"timestamptz", PhysicalType::Int64, timestampIn(TimeUnit::Micros, true)},
    {"timestamp_ns", PhysicalType::Int64, timestampIn(TimeUnit::Nanos, false)},
    {"timestamptz_ns", PhysicalType::Int64, timestampIn(TimeUnit::Nanos, true)},
    {"string", PhysicalType::ByteArray, {Logical::String}},
    {"uuid", PhysicalType::FixedLenByteArray, {Logical::Uuid}, 16},
    {"fixed", PhysicalType::FixedLenByteArray},
    {"binary", PhysicalType::ByteArray},
    {"geometry", PhysicalType::ByteArray, {Logical::Geometry}},
    {"geography", PhysicalType::ByteArray, {Logical::Geography}},
    {"unknown", PhysicalType::Int32, {Logical::Null}},
};

constexpr size_t kPackedLength = 9;
constexpr int32_t kMaxDecimalDigits = 38;

/// Takes the next number off the text, or gives -1.
int32_t takeNumber(std::string_view& rest) {
  int32_t number = -1;
  rest.remove_prefix(std::min(rest.find_first_of("0123456789"), rest.size()));
  rest.remove_prefix(std::from_chars(rest.data(), rest.data() + rest.size(), number).ptr - rest.data());
  return number;
}

SchemaElement unpackedType(const std::vector<int64_t>& packed) {
  if (packed.size() != kPackedLength || packed[8] < 0 || packed[8] > 2)
    throwMisuse("bad-request", "stored_type is not one that the core gave");
  const auto at = [&](size_t index) { return static_cast<int32_t>(packed[index]); };
  return {.type = static_cast<PhysicalType>(at(0)),
          .typeLength = at(1),
          .logical = {.kind = static_cast<Logical>(at(2)),
                      .precision = at(3),
                      .scale = at(4),
                      .bitWidth = at(5),
                      .isSigned = at(6) != 0,
                      .utc = at(7) != 0,
                      .unit = static_cast<TimeUnit>(at(8))}};
}

enum class Family : uint8_t { Integer, Floating, Decimal, Date, Timestamp, Time, Bytes, Other };

Family familyOf(const SchemaNode& leaf) {
  using enum ValueForm;
  switch (formOf(leaf)) {
    case Signed:
    case Unsigned:
    case NarrowInteger: return Family::Integer;
    case Float16:
    case Float:
    case Double: return Family::Floating;
    case Decimal:
    case DecimalBytes: return Family::Decimal;
    case Date: return Family::Date;
    case Timestamp:
    case WideTimestamp:
    case Int96: return Family::Timestamp;
    case Time: return Family::Time;
    case Text:
    case Hex:
    case Uuid:
    case Geometry: return Family::Bytes;
    default: return Family::Other;
  }
}

/// INT32 and INT(32) are two names for one type.
LogicalType plainestLogical(const SchemaNode& leaf) {
  const LogicalType& logical = leaf.logical;
  if (logical.kind == Logical::Integer && logical.isSigned && logical.bitWidth >= 32) return {};
  LogicalType plainest = logical;
  plainest.crs = {};
  plainest.edgeAlgorithm = 0;
  return plainest;
}

bool holdsAllOf(const SchemaNode& wide, const SchemaNode& narrow) {
  const Family from = familyOf(narrow);
  const LogicalType& a = narrow.logical;
  const LogicalType& b = wide.logical;
  const int32_t integerDigits = narrow.valueWidth() == 4 ? 10 : 19;
  switch (familyOf(wide)) {
    // Neither format has unsigned types, so writers store them under the signed type of the same width.
    case Family::Integer: return from == Family::Integer && narrow.valueWidth() <= wide.valueWidth();
    case Family::Floating: return from <= Family::Floating && narrow.valueWidth() < wide.valueWidth();
    case Family::Decimal:
      if (from == Family::Integer) return b.precision - int64_t{b.scale} >= integerDigits;
      return from == Family::Decimal && a.scale <= b.scale &&
             int64_t{a.precision} - a.scale <= int64_t{b.precision} - b.scale;
    case Family::Timestamp: return from == Family::Date || from == Family::Timestamp;
    case Family::Time: return from == Family::Time;
    case Family::Bytes:
      return from == Family::Bytes && (wide.valueWidth() == 0 || wide.valueWidth() == narrow.valueWidth());
    default: return false;
  }
}

}  // namespace

std::vector<int64_t> packedType(const SchemaElement& leaf) {
  const LogicalType& logical = leaf.logical;
  return {static_cast<int64_t>(leaf.type.value_or(PhysicalType::Boolean)),
          leaf.type == PhysicalType::FixedLenByteArray ? leaf.typeLength : 0,
          static_cast<int64_t>(logical.kind),
          logical.precision,
          logical.scale,
          logical.bitWidth,
          logical.isSigned ? 1 : 0,
          logical.utc ? 1 : 0,
          static_cast<int64_t>(logical.unit)};
}

SchemaElement typeOf(const protocol::TableField& leaf) {
  if (leaf.stored_type) return unpackedType(*leaf.stored_type);
  std::string_view rest = leaf.type;
  const auto* named = std::ranges::find(kNamedTypes, rest.substr(0, rest.find_first_of("([")), &NamedType::name);
  SchemaElement element;
  if (named != std::end(kNamedTypes))
    element = {.type = named->physical, .typeLength = named->length, .logical = named->logical};
  LogicalType& logical = element.logical;
  if (logical.kind == Logical::Decimal) {
    logical.precision = takeNumber(rest);
    logical.scale = takeNumber(rest);
    if (logical.precision <= 18) element.type = logical.precision <= 9 ? PhysicalType::Int32 : PhysicalType::Int64;
  } else if (rest.starts_with("fixed")) {
    element.typeLength = takeNumber(rest);
  }
  if (!element.type || element.typeLength < 0 || logical.scale < 0 ||
      std::max(logical.precision, logical.scale) > kMaxDecimalDigits) {
    throwUnsupported("unsupported-type", format("the table's column {} has the type {}, which Underlay does not know",
                                                shortened(leaf.name, 100), shortened(leaf.type, 100)));
  }
  return element;
}

Fit fitOf(const SchemaNode& stored, const SchemaNode& table) {
  const bool isStoredAlike = stored.type == table.type && stored.valueWidth() == table.valueWidth();
  if (plainestLogical(stored) == plainestLogical(table)) {
    if (isStoredAlike) return Fit::Same;
    if (stored.meaning() == Logical::Decimal && table.meaning() == Logical::Decimal) return Fit::StoredOtherwise;
  }
  if (stored.logical.kind == Logical::Null) return Fit::Narrower;
  if (table.logical.kind == Logical::Null) return Fit::Unrelated;
  if (holdsAllOf(table, stored)) return Fit::Narrower;
  const auto groupOf = [](const SchemaNode& leaf) {
    const Family family = familyOf(leaf);
    return family <= Family::Decimal ? Family::Integer : family == Family::Date ? Family::Timestamp : family;
  };
  return groupOf(stored) == groupOf(table) && groupOf(table) != Family::Other ? Fit::Comparable : Fit::Unrelated;
}

Fit fitOf(const Field& stored, const Field& table) {
  using enum Field::Kind;
  if (stored.kind == Leaf && table.kind == Leaf) return fitOf(*stored.node, *table.node);
  if (isNullType(stored)) return Fit::Narrower;
  // Delta's first Variants were written before Parquet had the annotation.
  return stored.kind == table.kind || (stored.kind == Struct && table.kind == Variant) ? Fit::Same : Fit::Unrelated;
}

bool isInteger(const SchemaNode& leaf) { return familyOf(leaf) == Family::Integer; }

bool isNullType(const Field& field) {
  return field.kind == Field::Kind::Leaf && typeOf(field.facts).logical.kind == Logical::Null;
}

}  // namespace underlay::table
