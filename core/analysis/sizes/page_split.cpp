#include "analysis/sizes/page_split.hpp"

#include <utility>

#include "encoding/decode.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

constexpr size_t kMaxFaults = 20;
constexpr uint64_t kEffortOfNewWalk = 1024;
constexpr std::string_view kWhat = "Looking inside the pages";

}  // namespace

void PageSplit::note(const Fault& fault) {
  if (faults_.size() < kMaxFaults) faults_.push_back(fault);
}

std::optional<uint64_t> PageSplit::measureLevels(Work& work, const Page& page) {
  const PageHeader& header = page.header;
  try {
    checkLimit("bytes in one page", std::max(header.storedSize, header.uncompressedSize), limits::kPageBytes);
    CachedBytes body = walker_->body(work, page);
    if (chunk_.cipher) body = chunk_.cipher->decrypt(body, Module::DataPage, page.at.ordinal);
    NullObserver none;
    Cursor cursor(chunk_.codec == Codec::Uncompressed
                      ? body.bytes
                      : decompress(chunk_.codec, body.cursor(), header.uncompressedSize, expanded_, none));
    for (const LevelSection& section :
         levelSections(header, chunk_.column->maxRepetition, chunk_.column->maxDefinition))
      skipLevels(section, cursor);
    return cursor.position();
  } catch (const Fault& fault) {
    const std::string prefix =
        format("{}, {}: its levels cannot be told from its values: ", chunk_.name(), page.name());
    note(makeFault(fault.code, prefixed(prefix, problemOf(fault)), page.body(), page.path(chunk_)));
    return std::nullopt;
  }
}

void PageSplit::addPage(Work& work, const Page& page, Span kept) {
  Breakdown& owner = sizes_.owner(chunk_.id.column);
  const auto add = [&](SizePart part, uint64_t stored, uint64_t uncompressed, const char* child = "") {
    owner.add(part, stored, uncompressed, [&] { return page.path(chunk_) + child; });
  };
  if (!page.sound() || kept != page.span || !page.header.holdsValues()) {
    if (page.fault) note(*page.fault);
    const bool damaged = page.fault || kept != page.span;
    return add(damaged ? SizePart::Damaged : SizePart::Unclaimed, kept.size(), kept.size());
  }
  const PageHeader& header = page.header;
  const uint64_t headerSize = page.bodyStart - page.span.start;
  const uint64_t stored = page.body().size();
  const uint64_t whole = header.uncompressedSize;
  if (!header.isData()) return add(SizePart::Dictionary, page.span.size(), headerSize + whole);

  const bool hidesLevels = header.type == PageType::Data && chunk_.column->maxDefinition > 0;
  // This is the step that may lack bytes, so nothing is counted before it.
  const std::optional<uint64_t> measured = hidesLevels ? measureLevels(work, page) : header.levelBytes();
  const uint64_t levels = std::min(measured.value_or(0), whole);
  work.spend(hidesLevels ? whole : 0);
  add(SizePart::PageHeaders, headerSize, headerSize, chunk_.cipher ? "" : "/header");
  if (!measured || levels > stored || (hidesLevels && (chunk_.codec != Codec::Uncompressed || chunk_.cipher))) {
    add(SizePart::LevelsAndValues, stored, whole);
    owner.levelsInside += levels;
    owner.valuesInside += measured ? whole - levels : 0;
  } else {
    add(SizePart::Levels, levels, levels);
    add(SizePart::Values, stored - levels, whole - levels);
  }
}

void PageSplit::walk(Work& work, const File& file, Span region) {
  Page page;
  while (walker_->state.offset < region.end && walker_->peek(work, page)) {
    addPage(work, page, page.span.clippedTo(region));
    walker_->advance(work, page);
    work.checkpoint(kWhat, page.span.end, file.dataSpan().end);
  }
  const uint64_t rest = Span{walker_->state.offset, region.end}.clippedTo(region).size();
  sizes_.owner(chunk_.id.column).add(SizePart::Unclaimed, rest, rest, [&] { return chunk_.path(); });
}

void PageSplit::complete(Work& work, const File& file, Layout& layout, const FooterTotals& totals) {
  if (complete_) return;
  if (!std::exchange(begun_, true)) sizes_ = totals.sizesAroundPages();
  const std::vector<Region>& regions = layout.regions(work);
  splitRegions(work, file, regions, regions.size());
  complete_ = true;
}

void PageSplit::splitRegions(Work& work, const File& file, const std::vector<Region>& regions, size_t end) {
  while (nextRegion_ < end) {
    const Region& region = regions[nextRegion_];
    if (region.kind == Region::Kind::Chunk) {
      if (!work.cost) work.cost = {"every page of the file", file.dataSpan().end - region.span.start};
      if (!walker_) {
        chunk_ = file.chunk(region.chunk);
        work.spend(kEffortOfChunk);
        // A chunk whose start lies inside another has no first page to walk from.
        if (!chunk_.fault && chunk_.span.start == region.span.start)
          walker_.emplace(file, chunk_, ReadAhead::wholeFile());
      }
      if (walker_) {
        walk(work, file, region.span);
      } else {
        if (chunk_.fault) note(*chunk_.fault);
        const SizePart part = chunk_.encrypted() && !chunk_.cipher ? SizePart::Encrypted : SizePart::DataPages;
        Breakdown& owner = sizes_.owner(region.chunk.column);
        owner.add(part, region.span.size(), region.span.size(), [&] { return region.path(); });
        owner[part].uncompressedKnown = false;
      }
      walker_.reset();
      work.spend(kEffortOfNewWalk);
    }
    ++nextRegion_;
    work.checkpoint(kWhat, region.span.end, file.dataSpan().end);
  }
  expanded_ = {};
}

}  // namespace underlay
