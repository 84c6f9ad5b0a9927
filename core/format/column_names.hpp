#pragma once

#include "format/schema.hpp"

// Columns as people type them. Every fault here is a misuse whose span counts bytes of the typed text.
namespace underlay {

/// Gives all spellings of a name that differ only in case, or in how accents are composed, the same text. Unicode's
/// tables would be a large download, so the host lends its own; without one, only ASCII is folded.
extern std::string (*foldUnicode)(std::string_view name);

/// One part of a dotted path. A quoted part must match exactly.
struct NamePart {
  std::string name;
  bool quoted = false;
};

/// The leaf or group with this path. Case, then punctuation, then list wrappers are ignored if that leaves one.
/// A name that matches nothing is "unknown-column", and the message suggests the nearest.
const SchemaNode& findNode(const Schema& schema, const std::vector<NamePart>& parts, Span typedAt,
                           std::vector<std::string>* warnings = nullptr);
/// One dotted path. `warnings` is told of a name that matched only with its punctuation ignored.
const SchemaNode& findNode(const Schema& schema, std::string_view typed, std::vector<std::string>* warnings = nullptr);
/// Dotted paths separated by commas, without repeats; every top-level field when `typed` is blank or "*".
std::vector<const SchemaNode*> findNodes(const Schema& schema, std::string_view typed,
                                         std::vector<std::string>* warnings = nullptr);
/// Whether `findNodes` would take this text for one path, and not for several.
bool isOnePath(std::string_view typed);
/// The leaves at or below these nodes, in the schema's order.
std::vector<uint32_t> columnsOf(const std::vector<const SchemaNode*>& nodes);
/// The leaves with this text in their dotted name, compared as `foldedName` has them.
std::vector<const SchemaNode*> searchColumns(const Schema& schema, std::string_view typed);

/// Lower case, without spaces or punctuation: "customer id", "customer_id" and "CustomerId" fold alike.
std::string foldedName(std::string_view name);

}  // namespace underlay
