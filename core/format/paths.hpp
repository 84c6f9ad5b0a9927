#pragma once

#include <string>

#include "bytes/fault.hpp"

// The addresses of nodes, for faults and links. They are made of ordinals, since names can hold anything.
namespace underlay {

struct ChunkId {
  uint32_t rowGroup = 0;
  uint32_t column = 0;

  auto operator<=>(const ChunkId&) const = default;
};

namespace paths {

/// "row_group/1/column/2"
std::string chunk(ChunkId id);
/// "footer/row_groups/1/columns/2"
std::string chunkInFooter(ChunkId id);
std::string rowGroupInFooter(size_t rowGroup);
std::string schemaElement(size_t index);
std::string columnIndex(ChunkId id);
std::string offsetIndex(ChunkId id);
std::string bloomFilter(ChunkId id);
/// The module that holds a node encrypted, and the address space of its plaintext.
std::string encrypted(const std::string& path);
std::string decryptedSpace(const std::string& path);
/// Whether `path` is `ancestor` or begins with it and a slash.
bool isWithin(std::string_view path, std::string_view ancestor);

}  // namespace paths

/// Says where a fault lies, unless a catcher nearer to it already has.
Fault placed(Fault fault, std::string path, std::string space = {});

}  // namespace underlay
