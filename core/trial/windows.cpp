#include "trial/windows.hpp"

#include <bit>

namespace underlay::trial {
namespace {

constexpr uint32_t kUsualWindows = 8;
constexpr uint32_t kMaxWindows = 1024;
/// DuckDB writes a chunk of this many rows as one page, so a shorter window would cost as much to read.
constexpr uint32_t kRowsOfLongPage = 122'880;

uint32_t reversedBits(uint32_t number, int width) {
  return width == 0 ? 0 : __builtin_bitreverse32(number) >> (32 - width);
}

}  // namespace

std::vector<uint32_t> allRowGroups(const File& file) {
  std::vector<uint32_t> groups(file.rowGroups().size());
  for (uint32_t at = 0; at < groups.size(); ++at) groups[at] = at;
  return groups;
}

Windows chooseWindows(const File& file, const std::vector<uint32_t>& rowGroups, uint32_t rows) {
  const auto rowsOf = [&](uint32_t group) { return file.rowGroups()[group].numRows; };
  std::vector<uint64_t> ends;
  uint64_t total = 0;
  uint64_t longest = 1;
  for (const uint32_t group : rowGroups) {
    ends.push_back(total += rowsOf(group));
    longest = std::max(longest, rowsOf(group));
  }
  Windows windows{.isWhole = total <= rows && longest <= rows};
  const auto add = [&](uint32_t group, uint64_t firstRow, uint64_t count) {
    if (count > 0) windows.list.push_back({group, firstRow, static_cast<uint32_t>(count)});
    windows.rows += static_cast<uint32_t>(count);
  };
  if (windows.isWhole) {
    for (const uint32_t group : rowGroups) add(group, 0, rowsOf(group));
    return windows;
  }
  const bool seeks = !file.source().remote && rowGroups.size() < kUsualWindows;
  uint64_t length = std::max({rows / kUsualWindows, std::min(kRowsOfLongPage, rows / 2), 1U});
  if (!seeks) length = std::max<uint64_t>(length, rows / rowGroups.size());
  if (!seeks && length < longest) windows.rowsApart = static_cast<uint32_t>(length);
  length = std::min(length, longest);
  const auto count = static_cast<uint32_t>(std::clamp<uint64_t>(rows / length, 1, kMaxWindows));
  const int width = std::bit_width(count - 1);
  for (uint32_t turn = 0; turn < 1U << width; ++turn) {
    const uint32_t place = reversedBits(turn, width);
    if (place >= count) continue;
    const uint64_t row = std::min(rounded(real(total) * (place + 0.5) / count), total - 1);
    const auto at = std::min<size_t>(std::ranges::upper_bound(ends, row) - ends.begin(), ends.size() - 1);
    const uint32_t group = rowGroups[at];
    const uint64_t taken = std::min(length, rowsOf(group));
    const uint64_t inGroup = row - (ends[at] - rowsOf(group));
    const uint64_t first = seeks ? std::min(inGroup - std::min(inGroup, taken / 2), rowsOf(group) - taken) : 0;
    const bool overlaps = std::ranges::any_of(windows.list, [&](const Window& other) {
      return other.rowGroup == group && other.firstRow < first + taken && first < other.firstRow + other.rows;
    });
    if (!overlaps) add(group, first, taken);
  }
  return windows;
}

void requestWindows(const File& file, const Windows& windows, uint32_t column, std::vector<Span>& out) {
  for (const Window& window : windows.list) {
    const Chunk chunk = file.chunk({window.rowGroup, column});
    if (chunk.fault) continue;
    const Span all = file.bytesOf(chunk);
    const uint64_t data = std::clamp(static_cast<uint64_t>(chunk.dataPageOffset), all.start, all.end);
    const double share = real(window.rows) / real(chunk.numRows);
    out.push_back(Span{all.start, data + rounded(share * real(all.end - data))}.clippedTo(all));
  }
}

}  // namespace underlay::trial
