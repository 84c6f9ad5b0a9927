#pragma once

#include "values/row_shape.hpp"

namespace underlay {

/// The first field, at any depth, whose key in a row's JSON is that of an earlier sibling; or null. Parquet allows
/// this.
const SchemaNode* findRepeatedKey(const std::vector<RowShape>& fields);

}  // namespace underlay
