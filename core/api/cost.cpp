#include "api/cost.hpp"

namespace underlay {

void announceCost(Work& work, const File& file, std::string what, const std::vector<uint32_t>& columns, Span rows) {
  if (!file.source().remote || rows.empty()) return;
  double bytes = 0;
  for (uint32_t rowGroup = file.rowGroupOf(rows.start); rowGroup <= file.rowGroupOf(rows.end - 1); ++rowGroup) {
    for (const uint32_t column : columns) {
      const Chunk chunk = file.chunk({rowGroup, column});
      const auto wanted = static_cast<double>(rows.clippedTo({chunk.firstRow, chunk.firstRow + chunk.numRows}).size());
      if (wanted > 0)
        bytes += static_cast<double>(file.bytesOf(chunk).size()) * wanted / static_cast<double>(chunk.numRows);
    }
  }
  work.cost = {std::move(what), static_cast<uint64_t>(bytes)};
}

}  // namespace underlay
