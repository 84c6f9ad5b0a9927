#pragma once

#include "values/row_shape.hpp"

// The keys that lead, in a row's JSON, to each value of some kind in a top-level field. Lists add no key. A Variant has
// no fixed types, and so no paths.
namespace underlay {

using KeyPaths = std::vector<std::vector<std::string>>;

KeyPaths int64Paths(const RowShape& field);
/// To the bytes that have no other meaning, which are written as hex.
KeyPaths binaryPaths(const RowShape& field);

}  // namespace underlay
