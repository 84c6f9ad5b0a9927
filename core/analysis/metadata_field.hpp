#pragma once

#include <optional>

#include "format/file.hpp"

namespace underlay {

/// Moves to the value of one field of the struct at the cursor; false if there is none.
bool seekField(Cursor& cursor, int32_t key, int32_t previousId = 0);
/// A cursor at the value of a ColumnMetaData field that Chunk does not keep, if the chunk has it and has no fault.
/// The field is one of those that follow `statistics`.
std::optional<Cursor> metadataField(const File& file, const Chunk& chunk, int32_t key);

}  // namespace underlay
