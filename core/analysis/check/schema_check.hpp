#pragma once

#include "analysis/check/findings.hpp"

namespace underlay::check {

/// Checks one element of a schema that forms a tree: its type, its annotation, and its children's names and shape.
void checkSchemaNode(const SchemaNode& node, Findings& findings);
/// Checks that repetition_type is not a boolean. `element` is at the node's SchemaElement.
void checkRepetitionType(const SchemaNode& node, Cursor element, const Writer& writer, Findings& findings);

}  // namespace underlay::check
