#pragma once

#include "format/page_header.hpp"

namespace underlay {

/// In a set of encodings, such as Chunk::encodings. The last bit stands for all that are too large.
constexpr uint32_t bitOf(Encoding encoding) { return 1U << std::min(static_cast<uint32_t>(encoding), 31U); }
inline constexpr uint32_t kDictionaryEncodings = bitOf(Encoding::PlainDictionary) | bitOf(Encoding::RleDictionary);

/// What a chunk's pages add up to: the facts that its ColumnMetaData should state.
struct ChunkExtent {
  Span span;
  std::optional<uint64_t> firstDataPage;
  bool hasDictionary = false;
  uint64_t pages = 0;
  uint64_t pagesWithChecksum = 0;
  uint64_t values = 0;
  /// Headers included.
  uint64_t uncompressedSize = 0;
  /// Of the values, as bits like Chunk::encodings; and of the data pages that have entries.
  uint32_t encodings = 0;
  uint32_t dataEncodings = 0;

  /// Takes the next page, whose header is `header`.
  void add(Span page, const PageHeader& header) {
    span = {span.empty() ? page.start : span.start, page.end};
    uncompressedSize += page.size() - header.storedSize + header.uncompressedSize;
    ++pages;
    pagesWithChecksum += header.crc ? 1 : 0;
    hasDictionary |= header.type == PageType::Dictionary;
    if (header.holdsValues()) encodings |= bitOf(header.encoding);
    if (!header.isData()) return;
    if (!firstDataPage) firstDataPage = page.start;
    if (header.numValues > 0) dataEncodings |= bitOf(header.encoding);
    values += header.numValues;
  }
};

}  // namespace underlay
