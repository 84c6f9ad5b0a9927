#pragma once

#include "api/operation.hpp"

namespace underlay {

using Operations = std::span<const Operation>;

Operations fileOperations();
Operations columnOperations();
Operations pageOperations();
Operations treeOperations();
Operations rowOperations();

inline constexpr Operations (*kOperationGroups[])() = {
    fileOperations, columnOperations, pageOperations, treeOperations, rowOperations,
};

}  // namespace underlay
