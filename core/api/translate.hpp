#pragma once

#include "format/schema.hpp"
#include "protocol/rows.hpp"

// Between the core's types and the protocol's, where several operations need the same.
namespace underlay {

protocol::Discrepancy translate(const Discrepancy& discrepancy);
protocol::Fault translate(const Fault& fault);
std::optional<protocol::Fault> translate(const std::optional<Fault>& fault);
/// Of a leaf.
protocol::Column translate(const SchemaNode& column);
std::optional<std::string> displayedBound(const SchemaNode& column, const std::optional<Bytes>& bound);
std::optional<std::string> unlessEmpty(std::string_view text);

/// The core calls the file's own space "", and the protocol calls it "file".
inline std::string spaceName(const std::string& space) { return space.empty() ? "file" : space; }
inline std::string spaceNamed(const std::optional<std::string>& name) {
  return name == "file" ? "" : name.value_or("");
}

/// As if it had been typed.
std::string textOf(const protocol::Amount& amount);
/// With commas between; blank for all.
std::string joinedNames(const std::optional<protocol::ColumnNames>& names);
/// Throws the misuse "bad-request" unless the parameter is below `limit`.
uint64_t requireBelow(std::string_view name, uint64_t index, uint64_t limit);
/// The items of a window, clipped to a list of `total` items.
Span itemsIn(protocol::Window window, uint64_t total = UINT64_MAX);

}  // namespace underlay
