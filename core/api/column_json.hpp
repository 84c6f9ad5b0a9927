#pragma once

#include "api/json.hpp"
#include "format/file.hpp"

namespace underlay {

/// A leaf, as the protocol's Column.
Json columnJson(const SchemaNode& column);
/// A bound for display, or null.
Json boundJson(const SchemaNode& column, const std::optional<Bytes>& bound);

/// Tells the host of a remote file about how much some rows of some columns take, so that it can ask first.
void announceCost(const File& file, std::string what, const std::vector<uint32_t>& columns, Span rows);

}  // namespace underlay
