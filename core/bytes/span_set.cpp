#include "bytes/span_set.hpp"

namespace underlay {

void SpanSet::add(Span span) {
  if (span.empty()) return;
  auto next = startByEnd_.lower_bound(span.start);
  while (next != startByEnd_.end() && next->second <= span.end) {
    span = {std::min(span.start, next->second), std::max(span.end, next->first)};
    next = startByEnd_.erase(next);
  }
  startByEnd_.emplace_hint(next, span.end, span.start);
}

std::optional<Span> SpanSet::around(uint64_t offset) const {
  const auto found = startByEnd_.upper_bound(offset);
  if (found == startByEnd_.end() || found->second > offset) return std::nullopt;
  return Span{found->second, found->first};
}

bool SpanSet::covers(Span span) const { return span.empty() || around(span.start).value_or(Span{}).contains(span); }

std::vector<Span> SpanSet::missingFrom(Span span) const { return gapsBetween(within(span), span); }

std::vector<Span> SpanSet::within(Span span) const {
  std::vector<Span> parts;
  if (span.empty()) return parts;
  for (auto at = startByEnd_.upper_bound(span.start); at != startByEnd_.end() && at->second < span.end; ++at) {
    parts.push_back(Span{at->second, at->first}.clippedTo(span));
  }
  return parts;
}

void appendCoalesced(std::vector<Span>& spans, Span span) {
  if (!span.empty() && (spans.empty() || !spans.back().coalesce(span))) spans.push_back(span);
}

std::vector<Span> gapsBetween(const std::vector<Span>& parts, Span whole) {
  std::vector<Span> gaps;
  for (const Span part : parts) {
    if (part.start > whole.start) gaps.push_back({whole.start, part.start});
    whole.start = part.end;
  }
  if (!whole.empty()) gaps.push_back(whole);
  return gaps;
}

}  // namespace underlay
