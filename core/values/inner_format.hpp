#pragma once

#include "bytes/observer.hpp"
#include "format/schema.hpp"

namespace underlay {

/// The structure that a column's byte arrays have of their own.
enum class InnerFormat : uint8_t { None, Geometry, VariantMetadata, VariantValue };

InnerFormat innerFormatOf(const SchemaNode& column);
/// Records the parts of one value. Throws a Fault if it is malformed; the parts before that are kept.
void recordInside(InnerFormat inner, Cursor value, Recorder& recorder);

}  // namespace underlay
