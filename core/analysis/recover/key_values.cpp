#include "analysis/recover/key_values.hpp"

#include "format/arrow_schema.hpp"
#include "text/format.hpp"

namespace underlay::recover {
namespace {

/// Puts spaces in place of the object in `"index_columns": [{"kind": "range", ..., "step": 1}]`. No length changes, so
/// this also works on JSON that lies inside a FlatBuffer.
bool blankRangeIndex(std::string& bytes) {
  constexpr std::string_view kKey = "\"index_columns\"";
  const size_t key = bytes.find(kKey);
  if (key == std::string::npos) return false;
  const size_t start = bytes.find_first_not_of(":[ \n", key + kKey.size());
  if (start == std::string::npos || bytes[start] != '{') return false;
  const size_t end = bytes.find('}', bytes.find("\"step\":", start));
  if (end == std::string::npos) return false;
  std::fill_n(&bytes[start], end + 1 - start, ' ');
  return true;
}

}  // namespace

bool describesSchema(const KeyValue& entry) {
  const std::string key = lowercase(entry.key);
  return key.contains("schema") || key == "pandas" || key.starts_with("org.apache.spark.");
}

std::string withoutRangeIndex(const KeyValue& entry) {
  std::string value(entry.value.value_or(""));
  if (entry.key == "pandas") blankRangeIndex(value);
  if (entry.key != kArrowSchemaKey) return value;
  // Arrow keeps a second copy of the pandas entry in its own schema, and reads that one.
  std::string schema = decodeArrowSchema(value);
  return blankRangeIndex(schema) ? encodeArrowSchema(schema) : value;
}

}  // namespace underlay::recover
