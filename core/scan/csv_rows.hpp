#pragma once

#include "scan/row_selection.hpp"

namespace underlay {

/// As writeJsonRows, but each row is a record of RFC 4180. A null is an empty field and an empty string is `""`; nested
/// values are JSON. With `guardsFormulas`, an apostrophe goes before text that a spreadsheet would evaluate.
void writeCsvRows(Work& work, RowSelection& rows, bool guardsFormulas);

}  // namespace underlay
