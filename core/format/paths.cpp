#include "format/paths.hpp"

#include "text/format.hpp"

namespace underlay {
namespace paths {

std::string chunk(ChunkId id) { return format("row_group/{}/column/{}", id.rowGroup, id.column); }
std::string chunkInFooter(ChunkId id) { return format("{}/columns/{}", rowGroupInFooter(id.rowGroup), id.column); }
std::string rowGroupInFooter(size_t rowGroup) { return format("footer/row_groups/{}", rowGroup); }
std::string schemaElement(size_t index) { return format("footer/schema/{}", index); }
std::string columnIndex(ChunkId id) { return format("column_index/{}/{}", id.rowGroup, id.column); }
std::string offsetIndex(ChunkId id) { return format("offset_index/{}/{}", id.rowGroup, id.column); }
std::string bloomFilter(ChunkId id) { return format("bloom_filter/{}/{}", id.rowGroup, id.column); }
std::string encrypted(const std::string& path) { return path + "~encrypted"; }
std::string decryptedSpace(const std::string& path) { return encrypted(path) + "/ciphertext"; }

bool isWithin(std::string_view path, std::string_view ancestor) {
  return path.starts_with(ancestor) && (path.size() == ancestor.size() || path[ancestor.size()] == '/');
}

}  // namespace paths

Fault placed(Fault fault, std::string path, std::string space) {
  if (fault.path.empty()) {
    fault.path = std::move(path);
    fault.space = std::move(space);
  }
  return fault;
}

}  // namespace underlay
