// Compiled for speed: it runs for every request.
#include "simulate/plan.hpp"

#include <queue>

#include "bytes/span_set.hpp"

namespace underlay {
namespace {

struct Piece {
  Span span;
  uint32_t rowGroup = 0;
};

/// `spans` are in order and do not overlap.
auto firstReaching(const std::vector<Span>& spans, uint64_t offset) {
  return std::ranges::upper_bound(spans, offset, {}, &Span::end);
}

void appendUncached(std::vector<Piece>& out, Piece piece, const std::vector<Span>& cached) {
  Span& rest = piece.span;
  for (auto at = firstReaching(cached, rest.start); at != cached.end() && at->start < rest.end; ++at) {
    if (at->start > rest.start) out.push_back({{rest.start, at->start}, piece.rowGroup});
    rest.start = at->end;
  }
  if (!rest.empty()) out.push_back(piece);
}

bool joins(const Strategy& strategy, const Piece& last, const Piece& next) {
  // DuckDB's threads each have a row group, and none waits for bytes that another is fetching.
  if (strategy.asDuckDb && next.rowGroup != last.rowGroup) return false;
  if (next.span.start < last.span.end) return true;
  return strategy.gap && next.span.start - last.span.end <= *strategy.gap &&
         next.span.end - last.span.start <= strategy.longestMerge &&
         (strategy.mergesRowGroups || next.rowGroup == last.rowGroup);
}

std::vector<Piece> coalesce(const std::vector<RequestedRange>& requested, const std::vector<RequestedRange>& padding,
                            const std::vector<Span>& cached, const Strategy& strategy) {
  std::vector<Piece> pieces;
  pieces.reserve(requested.size());
  for (const RequestedRange& range : requested) appendUncached(pieces, {range.span, range.chunk.rowGroup}, cached);
  for (const RequestedRange& range : padding) appendUncached(pieces, {range.span, range.chunk.rowGroup}, cached);
  // Only ranges that overlap can have left their pieces out of order.
  if (!std::ranges::is_sorted(pieces, {}, &Piece::span)) std::ranges::sort(pieces, {}, &Piece::span);
  if (strategy.asDuckDb) std::ranges::stable_sort(pieces, {}, &Piece::rowGroup);
  std::vector<Piece> ranges;
  for (size_t at = 0; at < pieces.size();) {
    Piece merged = pieces[at++];
    for (; at < pieces.size() && joins(strategy, merged, pieces[at]); ++at) {
      merged.span.end = std::max(merged.span.end, pieces[at].span.end);
    }
    appendUncached(ranges, merged, cached);
  }
  if (strategy.asDuckDb) std::ranges::sort(ranges, {}, &Piece::span);
  return ranges;
}

template <class Item>
std::vector<Span> united(const std::vector<Span>& spans, const std::vector<Item>& items) {
  std::vector<Span> out;
  auto next = spans.begin();
  for (const Item& item : items) {
    for (; next != spans.end() && next->start < item.span.start; ++next) appendCoalesced(out, *next);
    appendCoalesced(out, item.span);
  }
  for (; next != spans.end(); ++next) appendCoalesced(out, *next);
  return out;
}

struct Lane {
  uint64_t freeAt = 0;
  uint32_t number = 0;
  uint32_t requests = 0;

  auto operator<=>(const Lane&) const = default;
};

}  // namespace

RequestedRanges sortedRanges(std::vector<RequestedRange> requested) {
  if (!std::ranges::is_sorted(requested, {}, &RequestedRange::span))
    std::ranges::sort(requested, {}, &RequestedRange::span);
  return std::make_shared<const std::vector<RequestedRange>>(std::move(requested));
}

void Plan::addRound(Phase phase, const RequestedRanges& requested, const std::vector<RequestedRange>& padding) {
  requestedLists.push_back(requested);
  const bool isHead = !requested->empty() && requested->front().kind == RequestedRange::Kind::Size;
  const std::vector<Span> none;
  const std::vector<Span>& kept = strategy.forgetsTail && phase == Phase::Data ? none : cached;
  const std::vector<Piece> ranges = isHead ? std::vector<Piece>(1) : coalesce(*requested, padding, kept, strategy);
  if (ranges.empty()) return;
  std::priority_queue<Lane, std::vector<Lane>, std::greater<>> lanes;
  for (uint32_t number = 0; number < std::min<size_t>(strategy.connections, ranges.size()); ++number)
    lanes.push({elapsedUs, number});
  Lane slowest;
  requests.reserve(requests.size() + ranges.size());
  for (const Piece& range : ranges) {
    Lane lane = lanes.top();
    lanes.pop();
    const uint64_t startUs = lane.freeAt;
    lane.freeAt += network.latencyUs + network.transferUs(range.span.size());
    ++lane.requests;
    requests.push_back({range.span, static_cast<uint32_t>(rounds.size()), lane.number, startUs, lane.freeAt});
    bytes += range.span.size();
    if (lane.freeAt >= slowest.freeAt) slowest = lane;
    lanes.push(lane);
  }
  elapsedUs = slowest.freeAt;
  waits += slowest.requests;
  rounds.push_back({phase, requested});
  cached = united(cached, ranges);
}

std::vector<uint64_t> Plan::neededBytes() const {
  std::vector<Span> needed;
  for (const RequestedRanges& requested : requestedLists) {
    if (!requested->empty() && requested->front().kind != RequestedRange::Kind::Tail)
      needed = united(needed, *requested);
  }
  std::vector<uint64_t> counts(requests.size());
  for (size_t i = 0; i < requests.size(); ++i) {
    const Span span = requests[i].span;
    for (auto at = firstReaching(needed, span.start); at != needed.end() && at->start < span.end; ++at) {
      counts[i] += at->clippedTo(span).size();
    }
  }
  return counts;
}

}  // namespace underlay
