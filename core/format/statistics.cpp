// Compiled for speed: it runs for every chunk and page.
#include "format/statistics.hpp"

#include "format/spec/common.hpp"

namespace underlay {

Statistics readStatistics(Bytes encoded) {
  using spec::kStatistics;
  Statistics out;
  if (encoded.empty()) return out;
  Cursor cursor(encoded);
  thrift::readStruct(cursor, [&](thrift::Field field) {
    switch (field.key()) {
      case kStatistics["max"]: out.oldMax = thrift::readBinary(cursor); break;
      case kStatistics["min"]: out.oldMin = thrift::readBinary(cursor); break;
      case kStatistics["null_count"]: out.nullCount = cursor.zigzag(); break;
      case kStatistics["distinct_count"]: out.distinctCount = cursor.zigzag(); break;
      case kStatistics["max_value"]: out.max = thrift::readBinary(cursor); break;
      case kStatistics["min_value"]: out.min = thrift::readBinary(cursor); break;
      case kStatistics["is_max_value_exact"]: out.maxIsExact = field.truth(); break;
      case kStatistics["is_min_value_exact"]: out.minIsExact = field.truth(); break;
      case kStatistics["nan_count"]: out.nanCount = cursor.zigzag(); break;
      default: return false;
    }
    return true;
  });
  return out;
}

Bytes takeStruct(Cursor& cursor) {
  const Bytes before = cursor.rest();
  thrift::skip(cursor, thrift::Wire::Struct);
  return before.first(before.size() - cursor.remaining());
}

}  // namespace underlay
