#pragma once

#include "api/json.hpp"
#include "structure/tree.hpp"

namespace underlay {

const char* nameOf(ColourCategory category);

// A node, as the protocol's TreeNode.
Json nodeJson(const Node& node, size_t depth);
Json chainJson(const Chain& chain);
void writeNodeLine(Work& work, const Node& node, size_t depth);

}  // namespace underlay
