#include "analysis/check/chunk_check.hpp"

#include <utility>

#include "analysis/check/properties.hpp"
#include "bytes/utf8.hpp"
#include "codec/decompress.hpp"
#include "text/format.hpp"
#include "values/inner_format.hpp"
#include "values/scalar_text.hpp"
#include "values/value_text.hpp"

namespace underlay::check {
namespace {

/// Whether an integer is one that its logical type can have.
bool fitsType(const SchemaNode& column, Order order, Bytes value) {
  const LogicalType& type = column.logical;
  if (order < Order::Int32 || order > Order::UInt32) return true;
  const int64_t number = order == Order::Int64 ? load<int64_t>(value.data()) : load<int32_t>(value.data());
  switch (column.meaning()) {
    case Logical::Integer:
      if (type.bitWidth > 16) return true;
      return (number + (type.isSigned ? 1 << (type.bitWidth - 1) : 0)) >> type.bitWidth == 0;
    case Logical::Time: return number >= 0 && number <= kSecondsInDay * ticksInSecond(type.unit);
    case Logical::Decimal:
      return std::cmp_less_equal(std::to_string(number).size() - (number < 0 ? 1 : 0), type.precision);
    default: return true;
  }
}

}  // namespace

ChunkCheck::ChunkCheck(const File& file, Chunk chunk, Findings& findings, DecodedPage& decoded, SortScan* sort)
    : file_(file),
      chunk_(std::move(chunk)),
      column_(*chunk_.column),
      order_(orderOf(column_)),
      findings_(findings),
      decoded_(decoded),
      sort_(sort),
      walker_(file, chunk_, ReadAhead::wholeFile()),
      decoder_(file, chunk_, walker_),
      statisticsCheck_(file, chunk_, findings),
      sizes_(file, chunk_, findings),
      indexes_(file, chunk_, findings, sizes_),
      levels_(file.schema(), chunk_.id.column) {
  if (innerFormatOf(column_) == InnerFormat::Geometry) geometry_.emplace(chunk_, findings);
}

bool ChunkCheck::step(Work& work) {
  findings_.subject = Subject::of(chunk_);
  indexes_.load(work);
  Page page;
  if (!walker_.peek(work, page)) {
    checkTotals();
    return false;
  }
  bool isDecoded = false;
  std::optional<Fault> fault = read(work, page, isDecoded);
  const bool isData = page.role == Page::Role::Data;
  walker_.advance(work, page, isDecoded && isData ? std::optional<uint64_t>(decoded_.rowsBegun()) : std::nullopt);

  if (isData) findings_.subject.rows = rowsOf(page);
  if (page.sound()) checkHeader(page);
  if (page.sound() && findings_.wantsProperties)
    properties::ofPage(file_, chunk_, page,
                       !isDecoded ? nullptr
                       : isData   ? &decoded_
                                  : decoder_.dictionary(work).get(),
                       findings_);
  headersSound_ &= page.status != Page::Status::Damaged;
  if (fault) {
    // Not every writer says that its first page is a dictionary.
    dictionaryLost_ |= page.role == Page::Role::Dictionary || (page.at.position == 0 && !page.sound());
    const KnownBug* suspect = file_.writer().bug(WriterBug::NullsInRequiredColumn);
    if (suspect != nullptr && column_.maxDefinition == 0 && fault->code == "bad-dictionary-index") {
      fault->message += format("; the cause may be a known writer bug: {}", suspect->effect);
    }
    findings_.report(*std::move(fault));
  } else if (page.status == Page::Status::Unclaimed) {
    findings_.report("spare-chunk-bytes",
                     compared("bytes", 0, page.span.size(), "{}: {actual:byte} after its last value do not form a page",
                              chunk_.name()),
                     page.path(chunk_), page.span);
  }
  if (!isDecoded) {
    if (isData || page.fault) losePlace();
  } else if (isData) {
    const ComputedStatistics truth = computeStatistics(column_, order_, decoded_, used_);
    checkLevels(page, truth);
    if (!usesDictionary(page.header.encoding)) checkText(page, decoded_);
    if (geometry_) geometry_->checkPage(page, decoded_);
    statisticsCheck_.ofHeader(page, truth);
    indexes_.checkPage(page, decoded_, truth, used_, headersSound_);
    computed_.add(order_, truth);
  } else {
    checkText(page, *decoder_.dictionary(work));
  }
  return true;
}

std::optional<Fault> ChunkCheck::read(Work& work, const Page& page, bool& isDecoded) {
  if (!page.sound()) return page.fault ? std::optional(*page.fault) : std::nullopt;
  try {
    if (page.role == Page::Role::Dictionary) {
      isDecoded = decoder_.dictionary(work) != nullptr;
    } else if (page.role == Page::Role::Other || (dictionaryLost_ && usesDictionary(page.header.encoding))) {
      return decoder_.verifyChecksum(work, page);
    } else {
      decoder_.decode(work, page, decoded_);
      isDecoded = true;
    }
    return std::nullopt;
  } catch (Fault& fault) {
    return std::move(fault);
  }
}

Span ChunkCheck::rowsOf(const Page& page) const {
  const WalkState& after = walker_.state;
  const Span rows{page.at.rows, page.at.rowsKnown && after.rowsKnown ? after.rows : chunk_.numRows};
  const Span clipped = rows.clippedTo({0, chunk_.numRows});
  return {chunk_.firstRow + clipped.start, chunk_.firstRow + clipped.end};
}

void ChunkCheck::losePlace() {
  computed_.total.whole = false;
  levels_.lostPlace();
  if (sort_ != nullptr) sort_->giveUp();
}

void ChunkCheck::checkHeader(const Page& page) {
  const PageHeader& header = page.header;
  extent_.add(page.span, header);
  if (page.role == Page::Role::Other && header.type == PageType::Dictionary) {
    report("misplaced-dictionary", page, "it is a dictionary, but not the chunk's first page", "/header");
  } else if (page.role == Page::Role::Other) {
    report("unknown-page", page, "its type is " + nameOf(header.type), "/header/type");
  } else if (chunk_.codec == Codec::Uncompressed && !chunk_.encrypted() &&
             header.storedSize != header.uncompressedSize) {
    report("wrong-page-size", page,
           compared("bytes", header.uncompressedSize, header.storedSize,
                    "it is not compressed, but its sizes are {actual} and {expected}"),
           "/header/uncompressed_page_size");
  }
}

void ChunkCheck::checkLevels(const Page& page, const ComputedStatistics& truth) {
  const PageHeader& header = page.header;
  const uint8_t* repetition = decoded_.repetition.data;
  const auto reportCounts = [&](const Problem& problem, std::string_view below) {
    // Readers can do without counts that were plainly never made: values given for rows, or no nulls.
    const bool isUncounted = header.numRows == header.numValues && (repetition != nullptr || header.numNulls == 0);
    report(isUncounted ? Code("miscounted-page") : "false-page-counts", page, problem, below,
           isUncounted ? file_.writer().bug(WriterBug::Version2Counts) : nullptr);
  };
  if (const std::optional<uint32_t> slot = levels_.firstImpossible(decoded_)) {
    report("bad-level", page,
           compared("level", std::nullopt, repetition[*slot],
                    "entry {} has the repetition level {actual}, but there is no such list to continue", *slot),
           "/body");
    losePlace();
  } else if (header.type == PageType::DataV2 && decoded_.slots > 0 && repetition != nullptr && repetition[0] != 0) {
    reportCounts("it begins in the middle of a row", "/body");
  } else if (header.type == PageType::DataV2 && header.numRows != decoded_.rowsBegun()) {
    reportCounts(
        compared("rows", header.numRows, decoded_.rowsBegun(), "its header says {expected:row}, but it has {actual:,}"),
        "/header/data_page_header_v2/num_rows");
  } else if (header.type == PageType::DataV2 && !truth.allowsNullCount(header.numNulls)) {
    reportCounts(
        compared("nulls", header.numNulls, truth.nulls(), "its header says {expected:null}, but it has {actual:,}"),
        "/header/data_page_header_v2/num_nulls");
  }
  if (const std::optional<uint64_t> row = sort_ != nullptr ? sort_->firstDisorder(decoded_) : std::nullopt) {
    findings_.report("false-sort-order",
                     format("{}: the rows are said to be sorted by it, but row {} belongs before row {}", chunk_.name(),
                            chunk_.firstRow + *row, chunk_.firstRow + *row - 1),
                     paths::rowGroupInFooter(chunk_.id.rowGroup) + "/sorting_columns");
  }
}

void ChunkCheck::checkText(const Page& page, const DecodedPage& decoded) {
  if (!isText(column_)) return;
  const bool isData = page.role == Page::Role::Data;
  const std::optional<Bytes> invalid =
      firstInvalidUtf8(decoded.values, !isData || page.header.encoding == Encoding::Plain);
  if (!invalid) return;
  std::string holder = isData ? "a value" : "an entry";
  if (isData && page.at.rowsKnown) {
    holder =
        format("row {}", chunk_.firstRow + page.at.rows + rowsThrough(decoded, column_.maxDefinition, *invalid) - 1);
  }
  if (column_.meaning() == Logical::String) findings_.note("invalid-text", page.path(chunk_) + "/body");
  const Bytes bad = invalid->subspan(validUtf8Prefix(*invalid));
  report("invalid-utf8", page,
         format("{}, {}, is not UTF-8 at the bytes {}", holder, quotedValue(column_, *invalid),
                spacedHex(bad.first(std::min<size_t>(bad.size(), 4)))),
         "/body");
}

void ChunkCheck::checkRange(const ComputedStatistics& truth) {
  for (const std::optional<Bytes>& extreme : {truth.min, truth.max}) {
    if (!extreme || fitsType(column_, order_, *extreme)) continue;
    const std::string read = quotedValue(column_, *extreme);
    const std::string held = isNarrowInteger(column_) ? format("{}", load<int32_t>(extreme->data())) : read;
    const std::string gloss = isNarrowInteger(column_) ? format(" (read as {})", read) : "";
    return findings_.report(
        column_.meaning() == Logical::Time ? file_.writer().bug(WriterBug::DurationAsTime) : nullptr,
        "value-out-of-range",
        compared("value", nameOf(column_.logical), held, "{}: it holds {actual}{}, which does not fit {expected}",
                 chunk_.name(), gloss),
        chunk_.path());
  }
}

void ChunkCheck::checkTotals() {
  const WalkState& end = walker_.state;
  if (std::optional<Fault> shortfall = walker_.shortfall()) {
    findings_.report(*std::move(shortfall));
    losePlace();
  } else if (computed_.total.whole && end.rows != chunk_.numRows) {
    // Where nothing repeats, the footer's check has found this from num_values.
    if (column_.maxRepetition > 0) {
      findings_.report("row-count-mismatch",
                       compared("rows", chunk_.numRows, end.rows,
                                "{}: its pages hold {actual:row}, but its row group has {expected:,}", chunk_.name()),
                       chunk_.path());
    }
    losePlace();
  }
  ComputedStatistics truth = computed_.total;
  if (!truth.whole) truth.slots = static_cast<uint64_t>(chunk_.numValues);
  statisticsCheck_.ofChunk(truth);
  if (truth.whole) sizes_.checkTotals();
  checkRange(truth);
  if (findings_.wantsProperties) properties::ofExtremes(file_, chunk_, truth.min, truth.max, findings_);
  if (!headersSound_ || end.values != truth.slots) return;

  indexes_.checkCount(end.ordinal);
  if (extent_.span.end > chunk_.span.end) {
    findings_.note("short-chunk-size", chunk_.metadataPath() + "/total_compressed_size");
    reportField(file_.writer().has(WriterBug::UnderstatedChunk) ? Code("understated-chunk") : "chunk-overrun",
                "total_compressed_size",
                compared("bytes", chunk_.storedSize, extent_.span.size(),
                         "its pages take {actual:byte}, but the footer says {expected}"));
  } else if (!chunk_.encrypted() && !std::cmp_equal(extent_.uncompressedSize, chunk_.uncompressedSize)) {
    reportField("wrong-total-size", "total_uncompressed_size",
                compared("bytes", chunk_.uncompressedSize, extent_.uncompressedSize,
                         "its pages expand to {actual:byte}, but the footer says {expected}"));
  }
  // Many writers point at a dictionary instead, and readers expect that.
  const auto stated = static_cast<uint64_t>(chunk_.dataPageOffset);
  if (extent_.firstDataPage.value_or(stated) != stated && stated != chunk_.span.start) {
    reportField("wrong-page-offset", "data_page_offset",
                compared("offset", chunk_.dataPageOffset, *extent_.firstDataPage,
                         "its first data page is at offset {actual}, but the footer says {expected}"));
  }
  const uint32_t others = extent_.dataEncodings & ~kDictionaryEncodings;
  const auto firstOf = [](uint32_t bits) { return nameOf(static_cast<Encoding>(std::countr_zero(bits))); };
  if (others != 0 && chunk_.dataEncodings != 0 && (chunk_.dataEncodings & ~kDictionaryEncodings) == 0) {
    reportField("false-encoding-stats", "encoding_stats",
                compared("encoding", firstOf(chunk_.dataEncodings), firstOf(others),
                         "it has a {actual} page, but the footer says that all use the dictionary"));
  } else if (const uint32_t unlisted = extent_.dataEncodings & ~chunk_.encodings; unlisted != 0) {
    reportField(
        "unlisted-encoding", "encodings",
        compared("encoding", std::nullopt, firstOf(unlisted), "it has a {actual} page, which its encodings leave out"));
  }
}

void ChunkCheck::report(Code code, const Page& page, Problem problem, std::string_view below, const KnownBug* cause) {
  findings_.report(cause, code, prefixed(format("{}, {}: ", chunk_.name(), page.name()), std::move(problem)),
                   page.path(chunk_).append(below));
}

void ChunkCheck::reportField(Code code, std::string_view field, Problem problem) {
  findings_.report(code, prefixed(chunk_.name() + ": ", std::move(problem)),
                   format("{}/{}", chunk_.metadataPath(), field));
}

}  // namespace underlay::check
