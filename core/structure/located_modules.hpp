#pragma once

#include "format/file.hpp"
#include "structure/node.hpp"

namespace underlay {

/// The children of bytes whose metadata needs a key. It follows the lengths of modules, and the Thrift of any plaintext
/// pages, indexes and filters between them, as far as they lead.
std::shared_ptr<Children> locateModules(Work& work, const File& file, const Node& parent);

}  // namespace underlay
