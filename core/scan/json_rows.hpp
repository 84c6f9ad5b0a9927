#pragma once

#include "scan/row_selection.hpp"

namespace underlay {

/// Writes each row of the selection to `work.output` as a line of JSON. A field that cannot be read is left out and
/// reported. Throws Missing or Pause, and carries on where it stopped.
void writeJsonRows(Work& work, RowSelection& rows);

}  // namespace underlay
