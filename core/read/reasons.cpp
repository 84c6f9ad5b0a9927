#include "read/reasons.hpp"

#include "bytes/text.hpp"

namespace underlay {
namespace {

Reason reasonForTail(const File& file, const Plan& plan, Span span) {
  const std::string_view size = plan.strategy.size == SizeDiscovery::Suffix ? "; the answer also gives the size" : "";
  if (span.start == 0) return {"whole file", text("the whole file, footer and all{}", size)};
  if (span.size() <= kTrailerBytes) return {"trailer", text("the trailer: the footer's length and the magic{}", size)};
  const bool fits = span.start <= file.trailer().footer.start;
  return {"tail", text("the last {}, {}{}", byteSize(span.size()),
                       fits ? "which hold the whole footer" : "too few for the whole footer", size)};
}

Reason reasonForPart(const File& file, const Want& want) {
  const std::string column = shortened(file.schema().column(want.chunk.column).dottedName(), 100);
  const std::string place = text("{} in row group {}", column, want.chunk.rowGroup);
  switch (want.kind) {
    case Want::Kind::BloomFilter: return {"Bloom " + column, "the Bloom filter of " + place};
    case Want::Kind::BloomHeader: return {"Bloom header", "the header of the Bloom filter of " + place};
    case Want::Kind::BloomBlock:
      return {"Bloom block", text("block {} of the Bloom filter of {}", want.ordinal, place)};
    case Want::Kind::ColumnIndex: return {"bounds " + column, "the ColumnIndex (each page's bounds) of " + place};
    case Want::Kind::OffsetIndex: return {"offsets " + column, "the OffsetIndex (each page's place) of " + place};
    case Want::Kind::Dictionary: return {"dictionary " + column, "the dictionary page of " + place};
    case Want::Kind::Page: return {column, text("page {} of {}", want.ordinal, place)};
    default: return {column, "the chunk of " + place};
  }
}

}  // namespace

Reason reasonFor(const File& file, const Plan& plan, const Request& request) {
  const std::vector<Want>& wants = *plan.rounds[request.round].wants;
  const Span span = request.span;
  switch (wants[0].kind) {
    case Want::Kind::Size: return {"HEAD", "the file's size, to know where its end is"};
    case Want::Kind::Tail: return reasonForTail(file, plan, span);
    case Want::Kind::Footer: return {"footer", "the rest of the footer, whose length the trailer gave"};
    default: break;
  }
  const auto startOf = [](const Want& want) { return want.span.start; };
  auto first = std::ranges::lower_bound(wants, span.start, {}, startOf);
  const auto end = std::ranges::lower_bound(wants, span.end, {}, startOf);
  if (first != wants.begin() && first[-1].span.end > span.start) --first;
  if (first == end) return {"gap", "part of a gap between merged ranges, beside bytes already held"};
  Reason reason = reasonForPart(file, *first);
  if (const auto others = static_cast<uint64_t>(end - first - 1); others > 0) {
    reason.label += text(" +{}", grouped(others));
    reason.why += text(", merged with {} up to {}", counted(others, "more range"), reasonForPart(file, end[-1]).why);
  } else if (!span.contains(first->span)) {
    reason.why += ", less the bytes already held";
  }
  return reason;
}

}  // namespace underlay
