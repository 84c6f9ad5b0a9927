#pragma once

#include "analysis/sizes/page_split.hpp"
#include "api/operation.hpp"

namespace underlay {

/// Complete, and kept for as long as the file is open. May throw Missing or Pause.
const FooterTotals& totalsOf(Work& work, LoadedFile& open);
/// The split inside pages if the parameter `depth` calls for it, else null. It reports the pages that it could not
/// split.
const PageSplit* pageSplitFor(Work& work, LoadedFile& open, const Json& params);

}  // namespace underlay
