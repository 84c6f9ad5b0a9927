#include "job/work.hpp"

#include "text/format.hpp"

namespace underlay {

void Work::admit(const Source& source, Span span) const {
  if (span.end < span.start || span.end > source.size) {
    throwDamaged("out-of-bounds",
                 compared("end", span.end, source.size,
                          "bytes {} to {expected} lie outside the file, which has {actual:byte}", span.start),
                 span.clippedTo({0, source.size}));
  }
  if (plan != nullptr && !span.empty() && !plan->plannedAround(span.start).value_or(Span{}).contains(span)) {
    throwDamaged("unplanned-read",
                 format("the pages lead to bytes {} to {}, outside the ranges that the metadata gives for this read",
                        span.start, span.end),
                 span);
  }
}

std::optional<CachedBytes> Work::find(const Source& source, Span span) {
  admit(source, span);
  return cache_.find(source.id, span, pins);
}

CachedBytes Work::peek(const Source& source, Span span) {
  if (plan != nullptr) span.end = std::min(span.end, plan->plannedAround(span.start).value_or(Span{}).end);
  return cache_.peek(source.id, span, pins);
}

void Work::ask(const Source& source, MissingRange range, uint64_t readAheadTo) const {
  admit(source, range.span);
  if (plan != nullptr) throw plan->requestsFor(*this, range.span);
  range.span.end = std::max(range.span.end, std::min(readAheadTo, source.size));
  range.file = source.id;
  throw Missing{{std::move(range)}};
}

CachedBytes Work::require(const Source& source, Span span, Phase phase, std::string_view why) {
  if (std::optional<CachedBytes> cached = find(source, span)) return *std::move(cached);
  ask(source, {span, phase, std::string(why)});
}

}  // namespace underlay
