#pragma once

#include "bytes/cursor.hpp"
#include "format/enums.hpp"

namespace underlay {

/// A PageHeader and the header of its page's type, flattened. Sizes and counts are known not to be negative.
struct PageHeader {
  PageType type = PageType::Data;
  uint32_t uncompressedSize = 0;
  uint32_t storedSize = 0;
  std::optional<uint32_t> crc;
  uint32_t numValues = 0;
  Encoding encoding = Encoding::Plain;
  /// For readStatistics.
  Bytes statistics;

  // Version 1
  Encoding definitionEncoding = Encoding::Rle;
  Encoding repetitionEncoding = Encoding::Rle;

  // Version 2
  uint32_t numNulls = 0;
  uint32_t numRows = 0;
  uint32_t definitionBytes = 0;
  uint32_t repetitionBytes = 0;
  bool isCompressed = true;

  /// Of version 2, whose levels lie uncompressed at the start of the body.
  uint64_t levelBytes() const { return uint64_t{repetitionBytes} + definitionBytes; }
  bool isData() const { return type == PageType::Data || type == PageType::DataV2; }
  bool holdsValues() const { return isData() || type == PageType::Dictionary; }
};

/// Throws "bad-page-header" for one that parses but lacks a required field or has an impossible number.
PageHeader readPageHeader(Cursor& cursor);

/// The same, several times as fast, for a data page's header in the form that writers give it. Returns its length, or 0
/// to leave it to readPageHeader. Where pages are tiny, their headers are most of the work.
size_t readUsualDataHeader(Bytes bytes, PageHeader& out);

/// A cheap test that rules out nearly all bytes which do not begin a page header.
bool mayBeginPageHeader(Bytes bytes);

}  // namespace underlay
