#include "analysis/check/footer_check.hpp"

#include <utility>

#include "analysis/check/properties.hpp"
#include "analysis/check/required_fields.hpp"
#include "analysis/check/schema_check.hpp"
#include "analysis/check/statistics_check.hpp"
#include "bytes/utf8.hpp"
#include "codec/aes.hpp"
#include "format/spec/footer.hpp"
#include "text/format.hpp"

namespace underlay::check {
namespace {

/// Set high, so that the check that runs on opening pauses often for the page's other requests.
constexpr uint64_t kEffortOfStep = 8 << 10;

/// path_in_schema, joined by dots, if the struct has one and it differs from the column's path.
std::optional<std::string> otherPath(Cursor cursor, const SchemaNode& column) {
  std::optional<std::string> other;
  thrift::readStruct(cursor, [&](thrift::Field outer) {
    if (outer.key() != spec::kColumnChunk["meta_data"]) return false;
    thrift::readStruct(cursor, [&](thrift::Field field) {
      if (field.key() != spec::kColumnMetaData["path_in_schema"]) return false;
      const std::vector<std::string_view> names = thrift::readList(cursor, thrift::Wire::Binary, thrift::readString);
      const SchemaNode* node = &column;
      size_t left = names.size();
      for (; left > 0 && node->parent != nullptr && names[left - 1] == node->name; node = node->parent) --left;
      if (left == 0 && node->parent == nullptr) return true;
      other = "";
      for (const std::string_view& name : names) other->append(&name == names.data() ? "" : ".").append(name);
      return true;
    });
    return true;
  });
  return other;
}

}  // namespace

Cursor FooterCheck::cursorAt(Span span) const { return Cursor(file_.footer().cached.at(span), span.start); }

bool FooterCheck::step(Work& work) {
  work.spend(kEffortOfStep);
  if (!begun_) {
    checkFile(work);
    begun_ = true;
  } else if (nextNode_ < file_.schema().nodes().size()) {
    const SchemaNode& node = file_.schema().nodes()[nextNode_++];
    checkSchemaNode(node, findings_);
    checkRepetitionType(node, cursorAt(node.span), file_.writer(), findings_);
    if (findings_.wantsProperties) properties::ofSchemaNode(file_, node, findings_);
  } else if (!file_.readable() || next_.rowGroup == file_.rowGroups().size()) {
    return false;
  } else if (next_.column < file_.rowGroups()[next_.rowGroup].chunkCount) {
    const Chunk chunk = file_.chunk(next_);
    checkChunk(chunk);
    if (findings_.wantsProperties) properties::ofChunk(file_, chunk, alone_, findings_);
    work.spend(kEffortOfChunk);
    ++next_.column;
  } else {
    checkRowGroup();
    if (findings_.wantsProperties) properties::ofRowGroup(file_, next_.rowGroup, findings_);
    next_ = {next_.rowGroup + 1, 0};
  }
  return true;
}

void FooterCheck::checkMagic(Work& work) {
  constexpr Span kOpening{0, kMagicBytes};
  const Source& source = file_.source();
  const CachedBytes cached =
      alone_ ? work.peek(source, kOpening) : work.require(source, kOpening, Phase::Footer, "the opening magic");
  const std::string_view expected = file_.trailer().footerIsEncrypted ? kEncryptedMagic : kMagic;
  if (cached.bytes.size() < kMagicBytes || asText(cached.bytes) == expected) return;
  findings_.report("bad-magic",
                   compared("magic", Argument(spacedHex(asBytes(expected)), expected), spacedHex(cached.bytes),
                            "the file begins with {actual}, not with {expected}"),
                   "magic", kOpening);
}

void FooterCheck::checkFile(Work& work) {
  if (file_.trailer().hasMagic) checkMagic(work);
  if (findings_.wantsProperties) properties::ofFooter(file_, findings_);
  if (file_.fault()) return findings_.report(*file_.fault());
  const Footer& footer = file_.footer();
  const std::vector<RowGroup>& groups = footer.rowGroups;
  try {
    Cursor cursor = footer.cached.cursor();
    const Span passOver = groups.empty() ? Span{} : Span{groups.front().span.start, groups.back().span.end};
    reportLacks(findings_, lackingFields(cursor, spec::kFileMetaData, passOver), "the footer", "footer");
  } catch (Fault& fault) {
    findings_.report(placed(std::move(fault), "footer", footer.space));
  }
  const Span spare{footer.end, footer.cached.span().end};
  // parquet-java encrypts its whole buffer, with what it did not fill.
  if (!spare.empty() && footer.space.empty() && !(footer.encryption && spare.size() == kFooterSignatureBytes)) {
    findings_.report("spare-footer-bytes",
                     compared("bytes", footer.cached.bytes.size(), footer.end - footer.cached.start,
                              "FileMetaData ends {:byte} before the footer does", spare.size()),
                     "footer", spare);
  }
  if (!std::cmp_equal(footer.statedRows, file_.numRows())) {
    findings_.report("false-row-count",
                     compared("rows", footer.statedRows, file_.numRows(),
                              "the footer says that the file has {expected} rows, but its row groups have {actual}"),
                     "footer/num_rows");
  }
  const size_t columns = file_.schema().columns().size();
  if (!footer.columnOrders.empty() && footer.columnOrders.size() != columns) {
    findings_.report("bad-column-orders",
                     compared("entries", columns, footer.columnOrders.size(),
                              "column_orders has {actual:entry|entries} for {expected:column}"),
                     "footer/column_orders");
  }
}

void FooterCheck::checkRowGroup() {
  const RowGroup& group = file_.rowGroups()[next_.rowGroup];
  const std::string name = format("row group {}", next_.rowGroup);
  const std::string path = paths::rowGroupInFooter(next_.rowGroup);
  findings_.subject = {.rowGroup = next_.rowGroup, .rows = Span{group.firstRow, group.firstRow + group.numRows}};
  const size_t columns = file_.schema().columns().size();
  if (group.chunkCount < columns) findings_.report(*file_.chunk(next_).fault);
  for (const SortingColumn& key : group.sortingColumns) {
    if (key.column >= 0 && std::cmp_less(key.column, columns)) continue;
    findings_.report("false-sort-order",
                     compared("index", static_cast<int64_t>(columns) - 1, key.column,
                              "{} is said to be sorted by column {actual}, which does not exist", name),
                     path + "/sorting_columns");
  }
  try {
    Span chunks;
    if (group.chunkCount > 0) {
      const Footer& footer = file_.footer();
      const uint32_t* starts = &footer.chunkStarts[group.firstChunk];
      Cursor last = cursorAt({footer.cached.start + starts[group.chunkCount - 1], group.span.end});
      thrift::skip(last, thrift::Wire::Struct);
      chunks = last.since(footer.cached.start + starts[0]);
    }
    Cursor cursor = cursorAt(group.span);
    reportLacks(findings_, lackingFields(cursor, spec::kRowGroup, chunks), name, path);
  } catch (Fault& fault) {
    findings_.report(placed(std::move(fault), path, file_.footer().space));
  }
}

void FooterCheck::checkDescription(const Chunk& chunk) {
  try {
    Cursor cursor = cursorAt(chunk.described);
    const std::vector<Lack> lacks = lackingFields(cursor, spec::kColumnChunk);
    if (!lacks.empty()) reportLacks(findings_, lacks, chunk.name(), paths::chunkInFooter(chunk.id));
    if (chunk.column == nullptr) return;
    if (const std::optional<std::string> other = otherPath(cursorAt(chunk.described), *chunk.column)) {
      findings_.report("path-mismatch",
                       compared("path", chunk.column->dottedName(), shortened(utf8(asBytes(*other)), 4096),
                                "{}: its path_in_schema names another column", chunk.name()),
                       paths::chunkInFooter(chunk.id) + "/meta_data/path_in_schema");
    }
  } catch (Fault& fault) {
    fault.message = format("{}: {}", chunk.name(), fault.message);
    findings_.report(placed(std::move(fault), paths::chunkInFooter(chunk.id), file_.footer().space));
  }
}

void FooterCheck::checkChunk(const Chunk& chunk) {
  findings_.subject = Subject::of(chunk);
  if (chunk.fault && chunk.fault->kind == FaultKind::Damaged) return findings_.report(*chunk.fault);
  checkDescription(chunk);
  if (chunk.filePath) {
    if (!std::exchange(toldOfExternal_, true)) {
      findings_.report("external-chunk", chunk.fault->message + "; such chunks are not checked",
                       paths::chunkInFooter(chunk.id) + "/file_path");
    }
    return;
  }
  if (chunk.fault) return findings_.report(*chunk.fault);

  checkPlace(chunk, chunk.span, "pages", "/meta_data");
  if (chunk.columnIndex) checkPlace(chunk, *chunk.columnIndex, "ColumnIndex", "/column_index_offset");
  if (chunk.offsetIndex) checkPlace(chunk, *chunk.offsetIndex, "OffsetIndex", "/offset_index_offset");
  if (chunk.bloomOffset) {
    checkPlace(chunk, {*chunk.bloomOffset, *chunk.bloomOffset + chunk.bloomLength.value_or(1)}, "Bloom filter",
               "/meta_data/bloom_filter_offset");
  }
  const bool repeats = chunk.column->maxRepetition > 0;
  if (repeats ? std::cmp_less(chunk.numValues, chunk.numRows) : !std::cmp_equal(chunk.numValues, chunk.numRows)) {
    findings_.report(
        "row-count-mismatch",
        compared("rows", chunk.numRows, chunk.numValues,
                 "{}: it is said to hold {actual} values, but its row group has {expected:row}", chunk.name()),
        chunk.metadataPath() + "/num_values");
  } else if (alone_) {
    StatisticsCheck(file_, chunk, findings_).ofChunk({.slots = static_cast<uint64_t>(chunk.numValues), .whole = false});
  }
}

void FooterCheck::checkPlace(const Chunk& chunk, Span span, std::string_view noun, std::string_view field) {
  if (span.empty()) return;
  const auto report = [&](Code code, Problem problem) {
    const std::string prefix =
        format("{}: the footer puts its {} at bytes {} to {}, ", chunk.name(), noun, span.start, span.end);
    findings_.report(code, prefixed(prefix, std::move(problem)), paths::chunkInFooter(chunk.id).append(field));
  };
  if (!file_.dataSpan().contains(span)) {
    return report(span == chunk.span ? Code("chunk-out-of-bounds") : "out-of-bounds",
                  compared("end", span.end, file_.dataSpan().end, "but the data ends at {actual}"));
  }
  if (const std::vector<Span> shared = assigned_.within(span); !shared.empty()) {
    report("overlap", compared("bytes", 0, shared[0].size(), "but gives bytes {} to {} to something else too",
                               shared[0].start, shared[0].end));
  }
  assigned_.add(span);
}

}  // namespace underlay::check
