#pragma once

#include <optional>

#include "format/file.hpp"

namespace underlay {

/// A cursor at the value of a ColumnMetaData field that Chunk does not keep, if the chunk has it and has no fault.
/// The field is one of those that follow `statistics`.
std::optional<Cursor> metadataField(const File& file, const Chunk& chunk, int32_t key);

}  // namespace underlay
