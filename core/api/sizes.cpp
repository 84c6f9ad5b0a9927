#include "api/sizes.hpp"

namespace underlay {

const FooterTotals& totalsOf(Work& work, LoadedFile& open) {
  auto& totals = open.cache<FooterTotals>();
  totals.complete(work, open.file, open.tree.layout());
  return totals;
}

const PageSplit* pageSplitFor(Work& work, LoadedFile& open, const Json& params) {
  const std::string depth = optionalParam<std::string>(params, "depth").value_or("auto");
  if (depth != "auto" && depth != "footer" && depth != "pages") {
    throwMisuse("bad-request", "depth must be footer, pages or auto");
  }
  const FooterTotals& totals = totalsOf(work, open);
  auto& split = open.cache<PageSplit>();
  if (depth == "footer" || (depth == "auto" && !split.isComplete() && !totals.pagesAreCheap(open.file))) return nullptr;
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
