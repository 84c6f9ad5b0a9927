#pragma once

#include <optional>

#include "format/file.hpp"

namespace underlay {

/// Moves to the value of one field of the struct at the cursor; false if there is none.
bool seekField(Cursor& cursor, int32_t key);
/// A cursor at the value of a ColumnMetaData field that Chunk does not keep, if the chunk has it and has no fault.
std::optional<Cursor> metadataField(const File& file, const Chunk& chunk, int32_t key);

}  // namespace underlay
