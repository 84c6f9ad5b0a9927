// Expected values are from Iceberg's specification: "Partition Transforms", and appendix B for the hashes.
#include "table/transforms.hpp"

#include <catch2/catch_test_macros.hpp>

#include "filter/conversion.hpp"
#include "table/types.hpp"
#include "values/value_text.hpp"

namespace underlay::table {
namespace {

SchemaNode columnOfType(const std::string& type) { return {typeOf({.name = "x", .type = type})}; }

std::string rangeOf(const std::string& transform, const std::string& type, const std::string& result) {
  const SchemaNode column = columnOfType(type);
  const Transform parsed = parseTransform(transform);
  const Literal value = readValueText(parsed.keepsType() ? column : columnOfType("int"), result);
  const auto [min, max] = sourceRange(parsed, column, value.value);
  return (min ? displayValue(column, *min) : "") + " to " + (max ? displayValue(column, *max) : "");
}

std::string converted(const std::string& from, const std::string& to, const std::string& text) {
  const SchemaNode source = columnOfType(from);
  const SchemaNode target = columnOfType(to);
  const Literal literal = convertValue(source, target, readValueText(source, text).value);
  return displayValue(target, literal.value) + (literal.side > 0 ? "+" : literal.side < 0 ? "-" : "");
}

}  // namespace

TEST_CASE("tables: buckets are those of the specification's hashes") {
  const std::tuple<const char*, const char*, int32_t> kHashes[] = {
      {"int", "34", 2017239379},
      {"long", "34", 2017239379},
      {"decimal(4, 2)", "14.20", -500754589},
      {"decimal(30, 2)", "14.20", -500754589},
      {"date", "2017-11-16", -653330422},
      {"time", "22:31:08", -662762989},
      {"timestamp", "2017-11-16T22:31:08.000001", -1207196810},
      {"timestamptz", "2017-11-16T14:31:08-08:00", -2047944441},
      {"timestamp_ns", "2017-11-16T22:31:08.000001001", -1207196810},
      {"string", "iceberg", 1210000089},
      {"uuid", "f79c3e09-677c-4bbd-a479-3f349cb785e7", 1488055340},
  };
  for (const auto& [type, text, hash] : kHashes) {
    CAPTURE(type);
    const SchemaNode column = columnOfType(type);
    constexpr uint32_t kBuckets = 1'000'003;
    CHECK(bucketOf(column, readValueText(column, text).value, kBuckets) ==
          static_cast<uint32_t>(hash & INT32_MAX) % kBuckets);
  }
}

TEST_CASE("tables: a transform's result bounds its column") {
  CHECK(rangeOf("truncate[10]", "int", "-10") == "-10 to -1");
  CHECK(rangeOf("truncate[50]", "decimal(30, 2)", "10.50") == "10.50 to 10.99");
  CHECK(rangeOf("truncate[10]", "int", "2147483646") == " to ");
  CHECK(rangeOf("truncate[5]", "string", "ice") == "ice to ice");
  CHECK(rangeOf("year", "date", "54") == "2024-01-01 to 2024-12-31");
  CHECK(rangeOf("month", "timestamp", "649") == "2024-02-01T00:00:00.000000 to 2024-02-29T23:59:59.999999");
  CHECK(rangeOf("hour", "timestamptz", "25") == "1970-01-02T01:00:00.000000Z to 1970-01-02T01:59:59.999999Z");
  // One unit wider, for the writers that rounded such times up.
  CHECK(rangeOf("month", "date", "-1") == "1969-11-01 to 1969-12-31");
  CHECK(rangeOf("bucket[16]", "int", "3") == " to ");
  CHECK(parseTransform("bucket[0]").kind == Transform::Kind::Unknown);
}

TEST_CASE("tables: a value is converted exactly, or says on which side of the nearest it lies") {
  CHECK(converted("float", "double", "0.1") == "0.10000000149011612");
  CHECK(converted("double", "float", "0.1") == "0.1-");
  CHECK(converted("double", "int", "2.5") == "2+");
  CHECK(converted("double", "int", "-Infinity") == "-2147483648-");
  CHECK(converted("long", "int", "3000000000") == "2147483647+");
  CHECK(converted("int", "decimal(12, 2)", "-7") == "-7.00");
  CHECK(converted("date", "timestamp", "2024-03-01") == "2024-03-01T00:00:00.000000");
  CHECK(converted("timestamptz", "date", "2024-03-01T00:00:01Z") == "2024-03-01+");
}

}  // namespace underlay::table
