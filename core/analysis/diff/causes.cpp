#include "analysis/diff/causes.hpp"

#include <cmath>

#include "bytes/utf8.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

double growth(uint64_t a, uint64_t b) { return static_cast<double>(b) - static_cast<double>(a); }

/// What `bytes` grow by if they are in proportion to a count that goes from `a` to `b`.
double inProportion(uint64_t bytes, uint64_t a, uint64_t b) {
  return a == 0 ? 0 : static_cast<double>(bytes) * growth(a, b) / static_cast<double>(a);
}

uint64_t bytesOf(const ColumnProfile& column, SizePart part) { return column.parts[static_cast<size_t>(part)]; }

/// What a change in the number of pages adds to bytes that each page has. Every row group begins a page of its own, so
/// it is the row groups that differ where they alone can account for the pages.
Cause byPageCount(SizePart part, const ColumnProfile& a, const ColumnProfile& b) {
  if (a.dataPages == 0 || b.dataPages == 0 || a.dataPages == b.dataPages || bytesOf(b, part) == 0) return {};
  const bool byGroups = std::abs(growth(a.dataPages, b.dataPages)) <= std::abs(growth(a.chunks, b.chunks));
  return {
      byGroups ? countsDiffer(a.chunks, b.chunks, "row group") : countsDiffer(a.dataPages, b.dataPages, "data page"),
      inProportion(bytesOf(a, part), a.dataPages, b.dataPages)};
}

Cause byPresence(uint64_t a, uint64_t b, std::string_view what) {
  return (a == 0) == (b == 0) ? Cause{} : Cause{onlyIn(a > 0, what), growth(a, b)};
}

Cause byFooter(const ColumnProfile& a, const ColumnProfile& b) {
  if (a.chunks != b.chunks)
    return {countsDiffer(a.chunks, b.chunks, "row group"),
            inProportion(bytesOf(a, SizePart::Footer), a.chunks, b.chunks)};
  if (a.statisticsBytes == b.statisticsBytes) return {};
  if (a.statisticsBytes == 0 || b.statisticsBytes == 0)
    return byPresence(a.statisticsBytes, b.statisticsBytes, "statistics");
  return {format("statistics take {} in A, {} in B", byteSize(a.statisticsBytes), byteSize(b.statisticsBytes)),
          growth(a.statisticsBytes, b.statisticsBytes)};
}

Cause byBloomFilters(const ColumnProfile& a, const ColumnProfile& b) {
  const uint64_t inA = bytesOf(a, SizePart::BloomFilter);
  const uint64_t inB = bytesOf(b, SizePart::BloomFilter);
  if (inA == 0 || inB == 0) return byPresence(inA, inB, "Bloom filters");
  if (a.chunks != b.chunks)
    return {countsDiffer(a.chunks, b.chunks, "row group"), inProportion(inA, a.chunks, b.chunks)};
  return {format("Bloom filters take {} in A, {} in B", byteSize(inA), byteSize(inB)), growth(inA, inB)};
}

}  // namespace

std::string countsDiffer(uint64_t a, uint64_t b, std::string_view noun) {
  return format("{} in A, {} in B", plural(a, noun), grouped(b));
}

std::string onlyIn(bool isInA, std::string_view what) { return format("only {} has {}", isInA ? "A" : "B", what); }

std::string codecsDiffer(const ColumnProfile& a, const ColumnProfile& b) {
  const auto named = [](const ColumnProfile& column) {
    return column.compressed() ? codecNames(column.codecs) : "no codec";
  };
  return format("{} in A, {} in B", named(a), named(b));
}

Causes causesInPages(const ColumnProfile& a, const ColumnProfile& b) {
  if (a.values != b.values)
    return {{countsDiffer(a.values, b.values, "value"), inProportion(a.stored, a.values, b.values)}};
  const double expanded = growth(a.uncompressed, b.uncompressed);
  if (a.codecs != b.codecs) {
    // The codec is the whole story only where it was given pages of the same size.
    const bool isAlike = a.encodings == b.encodings && std::abs(expanded) <= 0.01 * static_cast<double>(a.uncompressed);
    return {isAlike ? Cause{codecsDiffer(a, b), growth(a.stored, b.stored) - expanded} : Cause{}};
  }
  Causes causes{byPageCount(SizePart::PageHeaders, a, b)};
  const double inDictionaries = growth(bytesOf(a, SizePart::Dictionary), bytesOf(b, SizePart::Dictionary));
  if (a.withDictionary == a.chunks && b.withDictionary == b.chunks && inDictionaries * growth(a.chunks, b.chunks) > 0)
    causes.push_back({countsDiffer(a.chunks, b.chunks, "row group"), inDictionaries});
  return causes;
}

Causes causesAroundPages(const ColumnProfile& a, const ColumnProfile& b) {
  const auto byPart = [&](SizePart part, std::string_view what) {
    return byPresence(bytesOf(a, part), bytesOf(b, part), what);
  };
  return {byPart(SizePart::PageIndex, "a page index"),
          byPageCount(SizePart::PageIndex, a, b),
          byBloomFilters(a, b),
          byFooter(a, b),
          byPart(SizePart::MetadataCopy, "a copy of each chunk's metadata after its pages"),
          byPart(SizePart::Encrypted, "pages whose key is not at hand"),
          byPart(SizePart::Damaged, "damaged pages")};
}

Causes causesInFile(SizePart part, const Profile& a, const Profile& b) {
  const uint64_t inA = a.parts[static_cast<size_t>(part)];
  const uint64_t inB = b.parts[static_cast<size_t>(part)];
  if (part == SizePart::Unclaimed) return {byPresence(inA, inB, "bytes that its footer does not point at")};
  if (part == SizePart::Footer && a.rowGroups != b.rowGroups) {
    // Beside its chunks, a row group's entry holds a few integers.
    const double each = std::clamp(growth(inA, inB) / growth(a.rowGroups, b.rowGroups), 8.0, 48.0);
    return {{countsDiffer(a.rowGroups, b.rowGroups, "row group"), each * growth(a.rowGroups, b.rowGroups)}};
  }
  if (part != SizePart::KeyValues) return {};
  constexpr size_t kEnough = 100;
  Causes causes;
  for (const Profile* side : {&a, &b}) {
    const std::vector<KeyValue>& own = side->file->footer().keyValues;
    const std::vector<KeyValue>& other = (side == &a ? b : a).file->footer().keyValues;
    for (const KeyValue& entry : std::span(own).first(std::min(own.size(), kEnough))) {
      if (std::ranges::contains(other, entry.key, &KeyValue::key)) continue;
      const auto bytes = static_cast<double>(entry.key.size() + entry.value.value_or("").size());
      causes.push_back({onlyIn(side == &a, shortened(utf8(asBytes(entry.key)), kEnough)), side == &a ? -bytes : bytes});
    }
  }
  return causes;
}

FoundCause explainDifference(const Causes& causes, double difference) {
  constexpr double kWorthNaming = 0.15;
  constexpr double kMost = 0.6;
  Causes merged;
  for (const Cause& cause : causes) {
    if (cause.text.empty()) continue;
    const auto same = std::ranges::find(merged, cause.text, &Cause::text);
    if (same == merged.end()) {
      merged.push_back(cause);
    } else {
      same->bytes += cause.bytes;
    }
  }
  std::erase_if(merged,
                [&](const Cause& cause) { return std::abs(cause.bytes) < kWorthNaming * std::abs(difference); });
  double left = difference;
  for (const Cause& cause : merged) left -= cause.bytes;
  if (std::abs(left) >= (1 - kMost) * std::abs(difference)) return {};

  FoundCause explanation{.percent = static_cast<uint32_t>(std::lround(100 * (1 - std::abs(left / difference))))};
  for (auto next = merged.begin(); next != merged.end(); ++next) {
    std::iter_swap(next, std::ranges::max_element(next, merged.end(), {},
                                                  [&](const Cause& cause) { return cause.bytes * difference; }));
    const auto bytes = static_cast<uint64_t>(std::abs(next->bytes));
    explanation.text += (next == merged.begin() ? "" : "; ") + next->text;
    if (merged.size() > 1) explanation.text += format(" ({}{})", next->bytes < 0 ? "-" : "+", byteSize(bytes));
  }
  return explanation;
}

}  // namespace underlay
