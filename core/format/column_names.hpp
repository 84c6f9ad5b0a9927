#pragma once

#include "format/schema.hpp"

// Columns as people type them. Every fault here is a misuse whose span counts bytes of the typed text.
namespace underlay {

/// One part of a dotted path. A quoted part must match exactly.
struct NamePart {
  std::string name;
  bool quoted = false;
};

/// The leaf or group with this path. Case, then spaces and punctuation, are ignored if that leaves one candidate.
/// A name that matches nothing is "unknown-column", and the message suggests the nearest.
const SchemaNode& findNode(const Schema& schema, const std::vector<NamePart>& parts, Span typedAt);
/// One dotted path.
const SchemaNode& findNode(const Schema& schema, std::string_view typed);
/// Dotted paths separated by commas, without repeats; every top-level field when `typed` is blank.
std::vector<const SchemaNode*> findNodes(const Schema& schema, std::string_view typed);
/// The leaves at or below these nodes, in the schema's order.
std::vector<uint32_t> columnsOf(const std::vector<const SchemaNode*>& nodes);

/// Lower case, without spaces or punctuation: "customer id", "customer_id" and "CustomerId" fold alike.
std::string foldedName(std::string_view name);

}  // namespace underlay
