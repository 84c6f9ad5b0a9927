#include "format/joined_files.hpp"

#include <utility>

#include "format/page_header.hpp"
#include "text/format.hpp"

namespace underlay {

FooterDisplacement::FooterDisplacement(const File& file) {
  constexpr uint64_t kSpareBytesInCopy = 16;
  constexpr Span kBloomHeaderSizes{12, 24};
  const auto footerStart = static_cast<int64_t>(file.trailer().footer.start);
  const auto reach = [&](uint64_t end, uint64_t allowance) {
    if (end < describedEnd) return false;
    describedEnd = std::min<uint64_t>(end, INT64_MAX / 2);
    gap = footerStart - static_cast<int64_t>(describedEnd);
    allowances = {{0, allowance + 1}};
    return true;
  };
  reach(kMagicBytes, 0);
  for (auto group = static_cast<uint32_t>(file.rowGroups().size()); group-- > 0;) {
    for (uint32_t column = file.rowGroups()[group].chunkCount; column-- > 0;) {
      const Chunk chunk = file.chunk({group, column});
      // Some writers follow a chunk with a copy of its metadata, and point file_offset at that.
      const bool hasCopy = std::cmp_equal(chunk.fileOffset, chunk.span.end);
      const uint64_t overrun = file.writer().has(WriterBug::UnderstatedChunk) ? kChunkOverrun : 0;
      reach(chunk.span.end, hasCopy ? chunk.described.size() + kSpareBytesInCopy : overrun);
      reach(chunk.columnIndex.value_or(Span{}).end, 0);
      reach(chunk.offsetIndex.value_or(Span{}).end, 0);
      if (chunk.bloomOffset && reach(*chunk.bloomOffset + chunk.bloomLength.value_or(0), 0) && !chunk.bloomLength) {
        // Where its length is not stated, a Bloom filter is a header and a power of two.
        for (uint64_t bitset = 32; bitset <= 128 << 20; bitset *= 2)
          allowances.push_back({bitset + kBloomHeaderSizes.start, bitset + kBloomHeaderSizes.end});
      }
      if (isExplainedBy(0)) return;
    }
  }
}

bool FooterDisplacement::isExplainedBy(int64_t shift) const {
  return std::ranges::any_of(allowances,
                             [&](Span sizes) { return sizes.contains(static_cast<uint64_t>(gap - shift)); });
}

std::optional<uint64_t> findOpeningMagic(Work& work, const File& file) {
  constexpr uint64_t kBytesOfPageHeader = 12;
  const FooterDisplacement displacement(file);
  if (displacement.isExplainedBy(0)) return 0;
  const uint64_t footerStart = file.trailer().footer.start;
  std::optional<uint64_t> found;
  MissingRangeCollector ranges;
  for (const Span sizes : displacement.allowances) {
    if (std::cmp_less(displacement.gap, sizes.start + kMagicBytes)) continue;
    const auto gap = static_cast<uint64_t>(displacement.gap);
    const Span window{gap - std::min(gap, sizes.end - 1),
                      std::min(gap - sizes.start + kMagicBytes + kBytesOfPageHeader, footerStart)};
    ranges.attempt([&] {
      const CachedBytes cached =
          work.require(file.source(), window, Phase::Footer,
                       "a test for joined files, as the data seems to end well before the footer");
      const size_t at = asText(cached.bytes).rfind(kMagic);
      if (at == std::string_view::npos) return;
      const Bytes rest = cached.bytes.subspan(at + kMagicBytes);
      if (mayBeginPageHeader(rest) || window.start + at + kMagicBytes == footerStart) found = window.start + at;
    });
  }
  ranges.finish();
  return found;
}

std::optional<Fault> detectJoinedFiles(Work& work, const File& file) {
  const uint64_t start = findOpeningMagic(work, file).value_or(0);
  if (start == 0) return std::nullopt;
  return Fault{.code = "joined-files",
               .message = format("files were joined end to end, or other bytes were put in front: a Parquet file "
                                 "begins at offset {}, and the footer "
                                 "describes that one alone. Its offsets count from there, so a reader that follows "
                                 "them gets the wrong rows or an error",
                                 start),
               .span = Span{start, start + kMagicBytes}};
}

}  // namespace underlay
