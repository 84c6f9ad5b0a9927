#pragma once

#include "protocol/rows.hpp"
#include "values/row_shape.hpp"

namespace underlay {

/// A name that two of these fields, or two members of one struct, share.
std::optional<std::string> repeatedName(const std::vector<RowShape>& fields);
protocol::FieldList fieldListOf(const std::vector<RowShape>& fields);

}  // namespace underlay
