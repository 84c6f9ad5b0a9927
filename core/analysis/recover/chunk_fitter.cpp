#include "analysis/recover/chunk_fitter.hpp"

#include "analysis/recover/new_file.hpp"
#include "codec/checksum.hpp"

namespace underlay::recover {

ChunkFitter::ChunkFitter(const File& file, const Sibling& sibling, const PageInventory& inventory, bool force)
    : fits(file, sibling, inventory, force),
      model_(sibling.file),
      inventory_(inventory),
      fallsBack_(model_.writer().name() != "duckdb") {
  for (const SchemaNode* column : model_.schema().columns())
    pathHashes_.push_back(xxHash64(asBytes(encodedPath(*column))));
}

std::optional<Fit> ChunkFitter::nextIn(Work& work, uint32_t start, uint32_t page, uint32_t column) {
  ++effort;
  const FoundPage& found = inventory_.pages[page];
  const bool hasDictionary = inventory_.pages[start].isDictionary();
  if (page > start && (found.isDictionary() || inventory_.pages[page - 1].endsChunk)) return std::nullopt;
  if (!found.isDictionary() &&
      (usesDictionary(found.header.encoding) ? !hasDictionary : hasDictionary && !fallsBack_)) {
    return std::nullopt;
  }
  const Fit fit = fits.of(work, page, column);
  const bool isFirstData = page == start + (hasDictionary ? 1 : 0);
  return fit.fits && !(isFirstData && fit.continuesRow) ? std::optional(fit) : std::nullopt;
}

bool ChunkFitter::mayEnd(uint32_t end, uint32_t column) const {
  const FoundPage& last = inventory_.pages[end - 1];
  if (last.pathHash) return *last.pathHash == pathHashes_[column];
  return !inventory_.marksChunks || last.endsChunk || end == inventory_.pages.size();
}

Reach ChunkFitter::extend(Work& work, uint32_t start, uint32_t column, Reach reach, uint64_t minRows,
                          uint64_t maxRows) {
  const bool repeats = model_.schema().column(column).maxRepetition > 0;
  while (true) {
    const bool atLastPage = reach.end == inventory_.pages.size();
    const bool hasEnough = reach.rows >= minRows && mayEnd(reach.end, column);
    if (hasEnough && (atLastPage || !repeats)) return reach;
    if (atLastPage) {
      // A chunk that is known to have ended is not waiting for more pages.
      const bool hasEnded = reach.end > start && inventory_.endsChunk;
      return {hasEnded ? Reach::Kind::Misfit : Reach::Kind::RanOut, reach.end, reach.rows};
    }
    const std::optional<Fit> fit = nextIn(work, start, reach.end, column);
    if (hasEnough && !(fit && fit->continuesRow)) return reach;
    if (!fit || reach.rows + fit->rows > maxRows) return {Reach::Kind::Misfit, reach.end, reach.rows};
    ++reach.end;
    reach.rows += fit->rows;
  }
}

Reach ChunkFitter::chunk(Work& work, uint32_t start, uint32_t column, uint64_t rows) {
  return extend(work, start, column, {.end = start}, rows, rows);
}

Reach ChunkFitter::longerFirstChunk(Work& work, uint32_t start, Reach shorter) {
  return extend(work, start, 0, shorter, shorter.rows + 1, UINT64_MAX);
}

Reach ChunkFitter::rowGroup(Work& work, Reach first) {
  Reach reach = first;
  for (uint32_t column = 1; column < columns() && reach.complete(); ++column)
    reach = chunk(work, reach.end, column, first.rows);
  if (reach.kind == Reach::Kind::RanOut && inventory_.endsRowGroup) reach.kind = Reach::Kind::Misfit;
  return reach;
}

}  // namespace underlay::recover
