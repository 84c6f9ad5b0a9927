#pragma once

#include "structure/thrift_value.hpp"

namespace underlay {

/// The fields of the struct that begins at a node's first byte, where `cached` begins too, then whatever follows it.
/// What decodes before a fault is kept. The node's chunk, if it has one, gives bounds their type.
std::shared_ptr<Children> structChildren(const File& file, const Node& node, const thrift::StructSpec& spec,
                                         const CachedBytes& cached);

}  // namespace underlay
