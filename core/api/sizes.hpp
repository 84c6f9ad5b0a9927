#pragma once

#include "analysis/sizes/page_split.hpp"
#include "api/engine_state.hpp"
#include "protocol/sizes.hpp"

namespace underlay {

/// Complete, and kept for as long as the file is open. May throw Missing or Pause.
const FooterTotals& totalsOf(Work& work, LoadedFile& open);
/// The split inside pages if the depth calls for it, else null. It reports the pages that it could not split. With
/// `subjobs`, a large file's pages are spread over workers.
const PageSplit* pageSplitFor(Work& work, LoadedFile& open, const protocol::DepthParams& params,
                              PageSplitSubjobs* subjobs = nullptr);

}  // namespace underlay
