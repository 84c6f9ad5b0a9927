#pragma once

#include "format/footer.hpp"

namespace underlay::recover {

/// Whether an entry describes the schema rather than the rows, and so holds for other files of the same table.
bool describesSchema(const KeyValue& entry);

/// The value, without the range index that pandas may have noted in it. That index numbers one file's rows, and pandas
/// would give the numbers to whatever rows it finds.
std::string withoutRangeIndex(const KeyValue& entry);

}  // namespace underlay::recover
