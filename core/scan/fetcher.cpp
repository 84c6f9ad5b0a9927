#include "scan/fetcher.hpp"

#include <utility>

#include "bytes/span_set.hpp"
#include "simulate/reasons.hpp"

namespace underlay {
namespace {

constexpr size_t kMaxRequestsInWindow = 4096;

uint64_t sizeOf(const std::vector<Span>& spans) {
  uint64_t bytes = 0;
  for (const Span span : spans) bytes += span.size();
  return bytes;
}

}  // namespace

Fetcher::Fetcher(const File& file, Plan plan) : file_(file), plan_(std::move(plan)) {
  // Only the models of engines fetch a byte twice, and other plans may have a million requests.
  SpanSet forgotten;
  for (const Request& request : plan_.requests) {
    if (request.span.empty()) continue;
    for (const Span part : forgotten.missingFrom(request.span)) byOffset_.push_back({part, &request});
    for (const Span part : forgotten.within(request.span)) repeats_[&request].push_back(part);
    const bool isData = plan_.rounds[request.round].phase == Phase::Data;
    if (isData ? plan_.strategy.asDuckDb : plan_.strategy.forgetsTail) forgotten.add(request.span);
  }
  std::ranges::sort(byOffset_, {}, &Share::span);
}

std::optional<Span> Fetcher::plannedAround(uint64_t offset) const {
  const auto found = std::ranges::upper_bound(plan_.cached, offset, {}, &Span::end);
  return found != plan_.cached.end() && found->contains(offset) ? std::optional(*found) : std::nullopt;
}

MissingRange Fetcher::missingRangeFor(const Request& request, Span part, bool evenIfCached) const {
  return {part, plan_.rounds[request.round].phase, reasonFor(file_, plan_, request).why, file_.source().id,
          evenIfCached};
}

Missing Fetcher::requestsFor(const Work& work, Span requested) {
  const Source& source = file_.source();
  // Well within what the cache keeps. A remote window must be wide enough to keep every connection busy.
  const uint64_t window = source.remote ? work.budgets().cachedBytes / 2 : work.budgets().cachedLocalBytes / 4;
  // Bytes that were read and then evicted are fetched again only when decoding turns out to need them.
  const bool again = sizeOf(work.missingFrom(source, requested)) > sizeOf(work.everRead(source).missingFrom(requested));
  const auto missingIn = [&](Span span) {
    return again ? work.missingFrom(source, span) : work.everRead(source).missingFrom(span);
  };
  Missing missing{{}, plan_.strategy.connections};
  uint64_t bytes = 0;
  auto at = std::ranges::upper_bound(byOffset_, requested.start, {}, [](const Share& share) { return share.span.end; });
  for (; at != byOffset_.end(); ++at) {
    const Span span = at->span;
    std::vector<Span> parts = missingIn(span);
    if (!span.overlaps(requested) && (bytes + sizeOf(parts) > window || missing.ranges.size() >= kMaxRequestsInWindow))
      break;
    if (sizeOf(parts) == span.size() && span.size() <= window && repeats_.erase(at->request) > 0) {
      missing.ranges.push_back(missingRangeFor(*at->request, at->request->span, true));
      bytes += at->request->span.size();
      // Its other shares come with it.
      while (at + 1 != byOffset_.end() && at[1].span.start < missing.ranges.back().span.end) ++at;
      continue;
    }
    if (sizeOf(parts) > window)
      parts = missingIn(Span{requested.start, std::max(requested.end, requested.start + window)}.clippedTo(span));
    for (const Span part : parts) missing.ranges.push_back(missingRangeFor(*at->request, part));
    bytes += sizeOf(parts);
  }
  return missing;
}

void Fetcher::fetchMetadata(Work& work, std::vector<CachedBytes>& kept) const {
  const Source& source = file_.source();
  kept.clear();
  for (auto request = plan_.requests.begin(); request != plan_.requests.end();) {
    const uint32_t round = request->round;
    const auto end = std::ranges::upper_bound(plan_.requests, round, {}, &Request::round);
    const std::span requests(std::exchange(request, end), end);
    uint64_t bytes = 0;
    for (const Request& each : requests) bytes += each.span.size();
    if (plan_.rounds[round].phase == Phase::Data) return;
    Missing missing{{}, plan_.strategy.connections};
    for (const Request& each : requests) {
      for (const Span part : work.everRead(source).missingFrom(bytes <= kLongestMetadataRead ? each.span : Span{})) {
        missing.ranges.push_back(missingRangeFor(each, part));
      }
      for (Span part : gapsBetween(work.missingFrom(source, each.span), each.span)) {
        for (; !part.empty(); part.start = kept.back().span().end) kept.push_back(work.peek(source, part));
      }
    }
    if (!missing.ranges.empty()) throw std::move(missing);
  }
}

void Fetcher::fetch(Work& work, Span span, std::vector<CachedBytes>& kept) {
  const Source& source = file_.source();
  span = span.clippedTo(plannedAround(span.start).value_or(Span{}));
  // What has come is pinned as it is kept, and so is still here when the rest has.
  for (; !span.empty(); span.start = kept.back().span().end) {
    kept.push_back(work.peek(source, span));
    if (kept.back().bytes.empty()) throw requestsFor(work, work.missingFrom(source, span).front());
  }
}

void Fetcher::fetchRest(Work& work) {
  const Source& source = file_.source();
  for (; finished_ < byOffset_.size(); ++finished_) {
    const std::vector<Span> unread = work.everRead(source).missingFrom(byOffset_[finished_].span);
    if (unread.empty()) continue;
    if (std::exchange(reached_, unread[0].start) != unread[0].start)
      work.checkpoint("Fetching what only bridges gaps", unread[0].start, source.size);
    throw requestsFor(work, {unread[0].start, unread[0].start + 1});
  }
  Missing missing{{}, plan_.strategy.connections};
  for (const auto& [request, parts] : std::exchange(repeats_, {})) {
    for (const Span part : parts) missing.ranges.push_back(missingRangeFor(*request, part, true));
  }
  if (!missing.ranges.empty()) throw std::move(missing);
}

}  // namespace underlay
