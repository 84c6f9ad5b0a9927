#pragma once

#include "api/json.hpp"
#include "format/file.hpp"

namespace underlay {

/// A leaf, as the protocol's Column.
Json columnJson(const SchemaNode& column);
/// A bound for display, or null.
Json boundJson(const SchemaNode& column, const std::optional<Bytes>& bound);

}  // namespace underlay
