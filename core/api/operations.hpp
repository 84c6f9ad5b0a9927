#pragma once

#include "api/operation.hpp"

namespace underlay {

using Operations = std::span<const Operation>;

Operations fileOperations();
Operations columnOperations();
Operations pageOperations();
Operations treeOperations();
Operations rowOperations();
Operations cellOperations();
Operations scanOperations();
Operations pruningOperations();
Operations checkOperations();
Operations recoverOperations();
Operations sizeOperations();
Operations adviceOperations();
Operations diffOperations();

inline constexpr Operations (*kOperationGroups[])() = {
    fileOperations,   columnOperations,  pageOperations,  treeOperations,    rowOperations,
    scanOperations,   pruningOperations, checkOperations, recoverOperations, sizeOperations,
    adviceOperations, diffOperations,    cellOperations,
};

}  // namespace underlay
