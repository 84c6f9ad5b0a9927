#include "simulate/reasons.hpp"

#include "bytes/utf8.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

Reason reasonForTail(const File& file, const Plan& plan, Span span) {
  const std::string_view size = plan.strategy.size == SizeDiscovery::Suffix ? "; the answer also gives the size" : "";
  if (span.start == 0) return {"whole file", format("the whole file, footer and all{}", size)};
  if (span.size() <= kTrailerBytes)
    return {"trailer", format("the trailer: the footer's length and the magic{}", size)};
  const bool fits = span.start <= file.trailer().footer.start;
  return {"tail", format("the last {}, {}{}", byteSize(span.size()),
                         fits ? "which hold the whole footer" : "too few for the whole footer", size)};
}

Reason reasonForPart(const File& file, const RequestedRange& range) {
  const std::string column = shortened(file.schema().column(range.chunk.column).dottedName(), 100);
  const std::string place = format("{} in row group {}", column, range.chunk.rowGroup);
  switch (range.kind) {
    case RequestedRange::Kind::BloomFilter: return {"Bloom " + column, "the Bloom filter of " + place};
    case RequestedRange::Kind::BloomHeader: return {"Bloom header", "the header of the Bloom filter of " + place};
    case RequestedRange::Kind::BloomBlock:
      return {"Bloom block", format("block {} of the Bloom filter of {}", range.ordinal, place)};
    case RequestedRange::Kind::ColumnIndex:
      return {"bounds " + column, "the ColumnIndex (each page's bounds) of " + place};
    case RequestedRange::Kind::OffsetIndex:
      return {"offsets " + column, "the OffsetIndex (each page's place) of " + place};
    case RequestedRange::Kind::Dictionary: return {"dictionary " + column, "the dictionary page of " + place};
    case RequestedRange::Kind::Page: return {column, format("page {} of {}", range.ordinal, place)};
    default: return {column, "the chunk of " + place};
  }
}

}  // namespace

Reason reasonFor(const File& file, const Plan& plan, const Request& request) {
  const std::vector<RequestedRange>& requested = *plan.rounds[request.round].requested;
  const Span span = request.span;
  switch (requested[0].kind) {
    case RequestedRange::Kind::Size: return {"HEAD", "the file's size, to know where its end is"};
    case RequestedRange::Kind::Tail: return reasonForTail(file, plan, span);
    case RequestedRange::Kind::Footer: return {"footer", "the rest of the footer, whose length the trailer gave"};
    default: break;
  }
  const auto startOf = [](const RequestedRange& range) { return range.span.start; };
  auto first = std::ranges::lower_bound(requested, span.start, {}, startOf);
  const auto end = std::ranges::lower_bound(requested, span.end, {}, startOf);
  if (first != requested.begin() && first[-1].span.end > span.start) --first;
  if (first == end) return {"gap", "part of a gap between merged ranges, beside bytes already fetched"};
  Reason reason = reasonForPart(file, *first);
  if (const auto others = static_cast<uint64_t>(end - first - 1); others > 0) {
    reason.label += format(" +{}", grouped(others));
    reason.why += format(", merged with {} up to {}", plural(others, "more range"), reasonForPart(file, end[-1]).why);
  } else if (!span.contains(first->span)) {
    reason.why += ", less the bytes already fetched";
  }
  if (plan.strategy.asDuckDb && span.end > end[-1].span.end)
    reason.why += format(", and the {} after it, which DuckDB reads along", byteSize(span.end - end[-1].span.end));
  return reason;
}

}  // namespace underlay
