#pragma once

#include "analysis/check/findings.hpp"

namespace underlay::check {

/// Checks one element of a schema that forms a tree: its type, its annotation, and its children's names and shape.
void checkSchemaNode(const SchemaNode& node, Findings& findings);

}  // namespace underlay::check
