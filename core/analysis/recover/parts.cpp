#include "analysis/recover/parts.hpp"

#include <utility>

#include "bytes/limits.hpp"
#include "format/joined_files.hpp"
#include "thrift/compact.hpp"

namespace underlay::recover {
namespace {

constexpr uint64_t kSearchBlock = 1 << 20;
constexpr uint64_t kFooterSignatureBytes = 4;

/// FileMetaData begins with a version of 1 or 2, and then a list of structs.
bool mayBeginFooter(Bytes bytes) {
  return bytes.size() >= kFooterSignatureBytes && bytes[0] == 0x15 && (bytes[1] == 2 || bytes[1] == 4) &&
         bytes[2] == 0x19 && static_cast<thrift::Wire>(bytes[3] & 15) == thrift::Wire::Struct;
}

}  // namespace

void PartFinder::run(Work& work) {
  if (!parts.empty()) return;
  const uint64_t size = file_.source().size;
  if (searched_ == 0 && !file_.fault()) {
    const FooterDisplacement displacement(file_);
    if (displacement.gap < 0 || displacement.isExplainedBy(0)) {
      parts.push_back({.span = {0, size},
                       .footer = file_.trailer().footer,
                       .footerIsWhole = true,
                       .hasTrailer = true,
                       .listsAll = true});
      return;
    }
  }
  while (searched_ < size) {
    searchNextBlock(work);
    work.checkpoint("Searching for footers", searched_, size);
  }
  divide();
}

void PartFinder::searchNextBlock(Work& work) {
  const uint64_t size = file_.source().size;
  const uint64_t end = std::min(searched_ + kSearchBlock, size);
  const CachedBytes cached = probe_.read(work, {searched_, std::min(end + kFooterSignatureBytes, size)});
  const uint64_t stated = file_.trailer().footer.start;
  for (; searched_ < end; ++searched_) {
    const Bytes rest = cached.bytes.subspan(searched_ - cached.start);
    if (!mayBeginFooter(rest) && (searched_ != stated || stated == 0)) continue;
    const std::optional<FoundFooter> found = readFooterAt(work, searched_);
    if (found) footers_.push_back(*found);
    searched_ = found && found->part.footerIsWhole ? found->part.footer.end : searched_ + 1;
    return;
  }
}

std::optional<PartFinder::FoundFooter> PartFinder::readFooterAt(Work& work, uint64_t offset) {
  const Source& source = file_.source();
  const Span stated = file_.trailer().footer;
  for (uint64_t window = 256 << 10;; window *= 4) {
    const Span span = offset == stated.start ? stated : Span{offset, std::min(offset + window, source.size)};
    const File file(work, source, span);
    work.spend(span.size());
    const bool mayGrow = span != stated && span.end < source.size && window < limits::kFooterBytes;
    if (file.fault() && file.fault()->code == kTruncated && mayGrow) continue;
    if (!file.readable()) return std::nullopt;

    const uint64_t end = file.fault() ? span.end : file.footer().end;
    const CachedBytes after = probe_.read(work, {end, std::min(end + kTrailerBytes + kMagicBytes, source.size)});
    const auto hasMagicAt = [&](size_t at) {
      return after.bytes.size() >= at + kMagicBytes && isMagic(after.bytes.subspan(at, kMagicBytes));
    };
    const bool hasTrailer =
        !file.fault() && (span == stated || (hasMagicAt(4) && load<uint32_t>(after.bytes.data()) == end - offset));
    // Zeros end every struct and empty every list, so a footer that they cut short may still parse.
    const bool listsAll = hasTrailer || std::cmp_equal(file.footer().statedRows, file.numRows());
    const bool isWhole = listsAll && !file.fault();
    if (!isWhole && file.rowGroups().empty()) return std::nullopt;
    const uint64_t partEnd = std::min((span == stated ? span.end : end) + kTrailerBytes, source.size);
    return FoundFooter{.part = {.span = {offset, isWhole ? partEnd : offset},
                                .footer = {offset, end},
                                .footerIsWhole = isWhole,
                                .hasTrailer = hasTrailer,
                                .listsAll = listsAll,
                                .rows = file.numRows()},
                       .opening = listsAll ? findOpeningMagic(work, file) : std::nullopt,
                       .isFollowedByMagic = hasMagicAt(kTrailerBytes)};
  }
}

void PartFinder::endPartAt(uint64_t offset) {
  const uint64_t end = parts.empty() ? 0 : parts.back().span.end;
  if (!parts.empty() && (offset < end || !parts.back().footerIsWhole)) {
    parts.back().span.end = offset;
  } else if (offset > end) {
    parts.push_back({.span = {end, offset}});
  }
}

void PartFinder::divide() {
  const uint64_t size = file_.source().size;
  uint64_t wholeFilesFrom = size;
  for (size_t at = footers_.size(); at-- > 0;) {
    FoundFooter& found = footers_[at];
    found.leadsToEnd = found.part.span.end == wholeFilesFrom && found.opening;
    if (found.leadsToEnd) wholeFilesFrom = *found.opening;
  }
  bool atMagic = true;
  for (auto& [part, opening, isFollowedByMagic, leadsToEnd] : footers_) {
    const uint64_t end = parts.empty() ? 0 : parts.back().span.end;
    if (opening && (parts.empty() || *opening > parts.back().footer.start)) {
      // A file that neither follows another nor leads to the end may be a value in a binary column.
      if (*opening > end && !leadsToEnd) continue;
      endPartAt(*opening);
      part.span.start = *opening;
    } else if (atMagic) {
      part.span.start = end;
    } else if (!parts.back().footerIsWhole && part.footerIsWhole) {
      // The footer was begun, and then sent again whole.
      part.span.start = parts.back().span.start;
      parts.pop_back();
    } else {
      continue;
    }
    parts.push_back(part);
    atMagic = isFollowedByMagic && part.footerIsWhole;
  }
  endPartAt(size);
}

}  // namespace underlay::recover
