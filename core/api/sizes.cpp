#include "api/sizes.hpp"

namespace underlay {

const FooterTotals& totalsOf(Work& work, LoadedFile& open) {
  auto& totals = open.cache<FooterTotals>();
  totals.complete(work, open.file, open.tree.layout());
  return totals;
}

const PageSplit* pageSplitFor(Work& work, LoadedFile& open, const protocol::DepthParams& params,
                              PageSplitSubjobs* subjobs) {
  const std::string_view depth = params.depth ? params.depth->text() : "auto";
  const FooterTotals& totals = totalsOf(work, open);
  auto& split = open.cache<PageSplit>();
  if (depth == "footer" || (depth == "auto" && !split.isComplete() && !totals.pagesAreCheap(open.file))) return nullptr;
  if (subjobs != nullptr) subjobs->complete(work, open.file, open.tree.layout(), totals, split);
  split.complete(work, open.file, open.tree.layout(), totals);
  for (const Fault& fault : split.faults()) {
    // The sizes add up regardless, so this is a fault only when the split was asked for.
    if (depth == "pages") {
      work.faults.push_back(fault);
    } else {
      work.warnings.push_back(fault.message);
    }
  }
  return &split;
}

}  // namespace underlay
