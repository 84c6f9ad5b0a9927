#include "format/geospatial.hpp"

#include <cmath>

#include "format/spec/footer.hpp"

namespace underlay {

BoundingBox boundingBoxOf(const Chunk& chunk) {
  BoundingBox box;
  box.fill(NAN);
  Cursor cursor(chunk.geospatialStatistics);
  if (cursor.remaining() == 0 || !thrift::seekField(cursor, spec::kGeospatialStatistics["bbox"])) return box;
  thrift::readStruct(cursor, [&](thrift::Field edge) {
    if (spec::kBoundingBox.find(edge) == nullptr) return false;
    box[edge.id - 1] = cursor.fixed<double>();
    return true;
  });
  return box;
}

std::vector<uint32_t> geometryTypesOf(const Chunk& chunk) {
  Cursor cursor(chunk.geospatialStatistics);
  if (cursor.remaining() == 0 || !thrift::seekField(cursor, spec::kGeospatialStatistics["geospatial_types"])) return {};
  return thrift::readList(cursor, thrift::Wire::I32, thrift::readAs<uint32_t>);
}

}  // namespace underlay
