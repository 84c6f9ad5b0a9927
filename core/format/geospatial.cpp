#include "format/geospatial.hpp"

#include <cmath>

#include "format/spec/footer.hpp"

namespace underlay {
namespace {

template <typename Read>
void readFieldOf(const Chunk& chunk, int32_t key, const Read& read) {
  if (chunk.geospatialStatistics.empty()) return;
  Cursor cursor(chunk.geospatialStatistics);
  thrift::readStruct(cursor, [&](thrift::Field field) {
    if (field.key() == key) read(cursor);
    return field.key() == key;
  });
}

}  // namespace

BoundingBox boundingBoxOf(const Chunk& chunk) {
  BoundingBox box;
  box.fill(NAN);
  readFieldOf(chunk, spec::kGeospatialStatistics["bbox"], [&](Cursor& cursor) {
    thrift::readStruct(cursor, [&](thrift::Field edge) {
      if (spec::kBoundingBox.find(edge) == nullptr) return false;
      box[edge.id - 1] = cursor.fixed<double>();
      return true;
    });
  });
  return box;
}

std::vector<uint32_t> geometryTypesOf(const Chunk& chunk) {
  std::vector<uint32_t> types;
  readFieldOf(chunk, spec::kGeospatialStatistics["geospatial_types"],
              [&](Cursor& cursor) { types = thrift::readList(cursor, thrift::Wire::I32, thrift::readAs<uint32_t>); });
  return types;
}

}  // namespace underlay
