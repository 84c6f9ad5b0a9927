#include "simulate/duckdb_buffers.hpp"

#include <set>

namespace underlay {
namespace {

constexpr uint64_t kMergedGap = 16 << 10;
/// Its file cache stretches a read up to the next bytes that it holds, if that at most doubles the read.
constexpr uint64_t kLongestStretch = 1 << 20;

struct ReadBuffer {
  Span span;
  bool isFirst = false;
};

bool filtersFirst(const Query& query, uint32_t column) {
  return query.condition && std::ranges::any_of(query.condition->predicates, [&](const Predicate& predicate) {
           return predicate.pushdown.filtersFirst && predicate.column->firstColumn == column;
         });
}

/// In the order in which it reads them.
std::vector<ReadBuffer> buffersOf(const Query& query, const std::vector<Span>& chunks) {
  std::vector<ReadBuffer> buffers;
  std::vector<Span> filtered;
  for (size_t slot = 0; slot < chunks.size(); ++slot) {
    const Span chunk = chunks[slot];
    if (chunk.empty()) continue;
    if (filtersFirst(query, query.columns[slot])) {
      filtered.push_back(chunk);
    } else if (!buffers.empty() && chunk.start - buffers.back().span.end <= kMergedGap) {
      buffers.back().span.end = chunk.end;
    } else {
      buffers.push_back({chunk});
    }
  }
  // A small chunk that it filters by can lie inside a buffer of the others, all of which is then fetched at once.
  for (const Span chunk : filtered) {
    const auto around =
        std::ranges::find_if(buffers, [&](const ReadBuffer& each) { return each.span.contains(chunk); });
    (around == buffers.end() ? buffers.emplace_back(chunk) : *around).isFirst = true;
  }
  if (filtered.empty()) std::ranges::reverse(buffers);
  std::ranges::stable_partition(buffers, &ReadBuffer::isFirst);
  return buffers;
}

}  // namespace

bool hasFirstFilter(const Query& query) {
  return std::ranges::any_of(query.columns, [&](uint32_t column) { return filtersFirst(query, column); });
}

std::vector<Span> duckDbBuffers(const Query& query, const std::vector<Span>& chunks, bool isFirst,
                                uint64_t metadataStart) {
  std::vector<Span> fetched;
  std::set<uint64_t> cachedStarts{metadataStart};
  for (ReadBuffer buffer : buffersOf(query, chunks)) {
    if (isFirst && !buffer.isFirst) break;
    Span& span = buffer.span;
    const auto next = cachedStarts.lower_bound(span.end);
    if (next != cachedStarts.end() && *next - span.end <= std::min(span.size(), kLongestStretch)) span.end = *next;
    cachedStarts.insert(span.start);
    fetched.push_back(span);
  }
  return fetched;
}

std::vector<RequestedRange> duckDbBuffers(const PruningState& pruning, const std::vector<RequestedRange>& round,
                                          bool isFirst, uint64_t metadataStart) {
  std::vector<RequestedRange> fetched;
  std::vector<bool> isDone(pruning.groups().size());
  for (const RequestedRange& range : round) {
    const uint32_t rowGroup = range.chunk.rowGroup;
    if (isDone[rowGroup] || range.kind != RequestedRange::Kind::Chunk) continue;
    isDone[rowGroup] = true;
    for (const Span span : duckDbBuffers(pruning.query(), pruning.groups()[rowGroup].chunks, isFirst, metadataStart))
      fetched.push_back({span, RequestedRange::Kind::Chunk, range.chunk});
  }
  return fetched;
}

}  // namespace underlay
