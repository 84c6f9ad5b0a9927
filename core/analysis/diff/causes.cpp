#include "analysis/diff/causes.hpp"

#include <cmath>

#include "bytes/utf8.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

/// Whether two amounts are more than a twentieth apart.
bool differ(uint64_t a, uint64_t b) { return std::max(a, b) - std::min(a, b) > std::max(a, b) / 20; }

double growth(uint64_t a, uint64_t b) { return static_cast<double>(b) - static_cast<double>(a); }

std::string countsDiffer(uint64_t a, uint64_t b, std::string_view noun) {
  return a == b ? "" : format("{} in A, {} in B", plural(a, noun), grouped(b));
}

std::string onlyIn(uint64_t a, uint64_t b, std::string_view what) {
  return (a == 0) == (b == 0) ? "" : format("only {} has {}", a > 0 ? "A" : "B", what);
}

uint64_t bytesOf(const ColumnProfile& column, SizePart part) { return column.parts[static_cast<size_t>(part)]; }

/// The two names of dictionary encoding mean the same bytes.
uint32_t encodingsOf(const ColumnProfile& column) {
  const uint32_t all = column.encodings;
  return (all & kDictionaryEncodings) != 0 ? (all & ~kDictionaryEncodings) | bitOf(Encoding::RleDictionary) : all;
}

std::string fallbackOf(const ColumnProfile& column, const char* side) {
  if (column.fellBack == 0) return "";
  const std::string when =
      column.pagesBeforeFallback > 0 ? format(" after page {}", column.pagesBeforeFallback - 1) : "";
  return format(
      "in {} the dictionary fell back to {}{}{}", side, encodingNames(encodingsOf(column) & ~kDictionaryEncodings),
      when, column.chunks > 1 ? format(" ({} of {} chunks)", grouped(column.fellBack), grouped(column.chunks)) : "");
}

std::string encodingCause(const ColumnProfile& a, const ColumnProfile& b) {
  const auto named = [](const ColumnProfile& column, const char* side) {
    if (column.fellBack > 0) return fallbackOf(column, side);
    const uint32_t encodings = encodingsOf(column);
    return format("{} uses {}", side,
                  encodings == bitOf(Encoding::RleDictionary) ? "a dictionary" : encodingNames(encodings));
  };
  if (a.encodings == 0 || b.encodings == 0) return "";
  const bool fallsAlike = a.pagesBeforeFallback == b.pagesBeforeFallback && (a.fellBack == 0) == (b.fellBack == 0);
  if (encodingsOf(a) != encodingsOf(b) || !fallsAlike) return named(a, "A") + ", but " + named(b, "B");
  const double inDictionary = growth(bytesOf(a, SizePart::Dictionary), bytesOf(b, SizePart::Dictionary));
  const double inAll = growth(a.stored, b.stored);
  const bool repeatsDictionary =
      inDictionary * growth(a.chunks, b.chunks) > 0 && 4 * inDictionary * inAll >= inAll * inAll;
  return repeatsDictionary ? "each row group has its own dictionary: " + countsDiffer(a.chunks, b.chunks, "row group")
                           : "";
}

double ratioOf(const ColumnProfile& column) {
  return static_cast<double>(column.uncompressed) / static_cast<double>(std::max<uint64_t>(column.stored, 1));
}

std::string compressionOf(const ColumnProfile& column, const char* side) {
  if (column.codecs <= 1) return format("{} is not compressed", side);
  return format("{} packs {} {:.1f}×", codecNames(column.codecs), side, ratioOf(column));
}

std::string compressionCause(const ColumnProfile& a, const ColumnProfile& b, bool sameEncoding) {
  if (std::abs(ratioOf(a) / ratioOf(b) - 1) < 0.02) return "";
  if (a.codecs != b.codecs) return compressionOf(a, "A") + ", " + compressionOf(b, "B");
  if (a.codecs <= 1 || !sameEncoding || differ(a.uncompressed, b.uncompressed) || !differ(a.stored, b.stored))
    return "";
  return format("{} but B {:.1f}×: its level, the pages' sizes, or the values or their order differ",
                compressionOf(a, "A"), ratioOf(b));
}

}  // namespace

void addClause(std::string& clauses, const std::string& clause, std::string_view separator) {
  if (!clause.empty()) clauses.append(clauses.empty() ? "" : separator).append(clause);
}

std::string causeInPages(const ColumnProfile& a, const ColumnProfile& b) {
  std::string cause = countsDiffer(a.values, b.values, "value");
  if (differ(a.uncompressed, b.uncompressed) && !a.hasTypeOf(b)) addClause(cause, "its type differs");
  const std::string encoding = encodingCause(a, b);
  const std::string compression = compressionCause(a, b, encoding.empty());
  // What the encoding would have changed under A's compression; the codec did the rest.
  const double byEncoding = growth(a.uncompressed, b.uncompressed) / std::max(ratioOf(a), 0.01);
  const double inAll = growth(a.stored, b.stored);
  const bool codecLeads = (inAll - byEncoding) * inAll > byEncoding * inAll;
  addClause(cause, codecLeads ? compression : encoding);
  addClause(cause, codecLeads ? encoding : compression);
  const uint64_t fewer = std::min(a.dataPages, b.dataPages);
  if (fewer > 0 && (cause.empty() || std::max(a.dataPages, b.dataPages) > 4 * fewer + 100)) {
    addClause(cause, countsDiffer(a.dataPages, b.dataPages, "data page"));
  }
  if (cause.empty() && a.chunks != b.chunks)
    cause = "it is cut differently: " + countsDiffer(a.chunks, b.chunks, "row group");
  return cause;
}

std::string causeInPart(SizePart part, const ColumnProfile& a, const ColumnProfile& b) {
  const uint64_t inA = bytesOf(a, part);
  const uint64_t inB = bytesOf(b, part);
  const std::string groups = countsDiffer(a.chunks, b.chunks, "row group");
  const std::string pages =
      a.dataPages > 0 && b.dataPages > 0 ? countsDiffer(a.dataPages, b.dataPages, "data page") : "";
  const bool inBoth = inA > 0 && inB > 0;
  switch (part) {
    case SizePart::PageIndex:
      return inBoth ? (pages.empty() ? "" : "the page index lists " + pages) : onlyIn(inA, inB, "a page index");
    case SizePart::BloomFilter:
      return inBoth ? format("Bloom filters take {} in A, {} in B", byteSize(inA), byteSize(inB))
                    : onlyIn(inA, inB, "Bloom filters");
    case SizePart::MetadataCopy: return onlyIn(inA, inB, "a copy of each chunk's metadata after its pages");
    case SizePart::Footer:
      if (!groups.empty()) return "the footer describes " + groups;
      if (!differ(a.statisticsBytes, b.statisticsBytes)) return "";
      return format("statistics take {} in A, {} in B", byteSize(a.statisticsBytes), byteSize(b.statisticsBytes));
    case SizePart::Encrypted: return onlyIn(inA, inB, "pages whose key is not at hand");
    case SizePart::Damaged: return onlyIn(inA, inB, "damaged pages");
    default: return "";
  }
}

std::string causeInFile(SizePart part, const Profile& a, const Profile& b) {
  const auto index = static_cast<size_t>(part);
  if (part == SizePart::Footer) return countsDiffer(a.rowGroups, b.rowGroups, "row group");
  if (part == SizePart::Unclaimed)
    return onlyIn(a.parts[index], b.parts[index], "bytes that its footer does not point at");
  if (part != SizePart::KeyValues) return "";
  constexpr size_t kEnough = 100;
  std::string cause;
  for (const Profile* side : {&a, &b}) {
    const std::vector<Trait>& other = (side == &a ? b : a).metadata;
    for (const Trait& entry : std::span(side->metadata).first(std::min(side->metadata.size(), kEnough))) {
      if (cause.size() > kEnough || std::ranges::contains(other, entry.label, &Trait::label)) continue;
      addClause(cause, format("only {} has {}", side == &a ? "A" : "B", shortened(entry.label, kEnough)));
    }
  }
  return cause;
}

}  // namespace underlay
