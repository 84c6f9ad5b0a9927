#pragma once

#include "values/row_shape.hpp"

namespace underlay {

/// The keys that lead, in a row's JSON, to each 64-bit integer of a top-level field. Lists add no key. A Variant has no
/// fixed types, and so no paths.
std::vector<std::vector<std::string>> int64Paths(const RowShape& field);

}  // namespace underlay
