#include "analysis/diff/profile.hpp"

#include "bytes/utf8.hpp"
#include "codec/checksum.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

constexpr size_t kLongestValue = 60;

PartBytes storedBytes(const Breakdown& breakdown) {
  PartBytes bytes{};
  for (size_t part = 0; part < kSizeParts; ++part) bytes[part] = breakdown.parts[part].stored;
  return bytes;
}

std::string orNone(std::string words) { return words.empty() ? "none" : std::move(words); }

std::string howOften(uint64_t count, uint64_t total, std::string_view noun) {
  if (count == 0) return "no";
  return count >= total ? "yes" : format("in {} of {}", grouped(count), plural(total, noun));
}

std::string typeOf(const SchemaNode& column) {
  std::string type =
      lowercase(nameOf(column.repetition.value_or(Repetition::Required))) + " " + nameOf(column.physical());
  if (column.physical() == PhysicalType::FixedLenByteArray) type += format("({})", column.typeLength);
  if (column.logical.kind != Logical::None) type += " " + nameOf(column.logical);
  if (column.fieldId) type += format(", field id {}", *column.fieldId);
  for (const SchemaNode* group = column.parent; group->parent != nullptr; group = group->parent) {
    type += format(" in {} {}", lowercase(nameOf(group->repetition.value_or(Repetition::Required))),
                   group->logical.kind == Logical::None ? "group" : nameOf(group->logical));
  }
  return type;
}

/// Summarises one column's chunks, or a file's columns.
void addStorageTraits(std::vector<Trait>& traits, const ColumnTotals& totals, std::string_view noun) {
  traits.push_back({"codec", "codec", orNone(codecNames(totals.codecs))});
  traits.push_back({"encodings", "encodings", orNone(encodingNames(totals.encodings))});
  traits.push_back({"statistics", "statistics", howOften(totals.withStatistics, totals.chunks, noun)});
  traits.push_back({"page-index", "page index", howOften(totals.withPageIndex, totals.chunks, noun)});
  traits.push_back({"bloom-filter", "Bloom filter", howOften(totals.withBloomFilter, totals.chunks, noun)});
  traits.push_back({"encrypted", "encrypted", howOften(totals.encrypted, totals.chunks, noun)});
}

ColumnProfile columnProfile(const File& file, uint32_t index, const ColumnTotals& totals, const Breakdown& breakdown) {
  const SchemaNode& node = file.schema().column(index);
  ColumnProfile column{
      .name = node.dottedName(),
      .type = typeOf(node),
      .traits = {},
      .parts = storedBytes(breakdown),
      .values = totals.values,
      .chunks = totals.chunks,
      .dataPages = totals.dataPages,
      .stored = totals.stored,
      .uncompressed = totals.uncompressed,
      .statisticsBytes = totals.statisticsBytes,
      .codecs = totals.codecs,
      .encodings = totals.encodings,
      .fellBack = totals.fellBack,
  };
  if (totals.fellBack > 0) {
    column.pagesBeforeFallback = file.chunk({totals.fallbackGroup, index}).dictionaryEncodedPageCount;
  }
  addStorageTraits(column.traits, totals, "chunk");
  return column;
}

std::string rowGroupsOf(const File& file) {
  if (file.rowGroups().empty()) return "none";
  if (file.rowGroups().size() == 1) return "1";
  uint64_t least = UINT64_MAX;
  uint64_t most = 0;
  for (const RowGroup& group : file.rowGroups()) {
    least = std::min(least, group.numRows);
    most = std::max(most, group.numRows);
  }
  return format("{} ({}{} each)", grouped(file.rowGroups().size()), least == most ? "" : grouped(least) + " to ",
                plural(most, "row"));
}

std::string sortOrderOf(const File& file) {
  std::string order;
  if (file.rowGroups().empty()) return order;
  for (const SortingColumn& sorting : file.rowGroups().front().sortingColumns) {
    const auto index = static_cast<size_t>(sorting.column);
    if (index >= file.schema().columns().size()) continue;
    order += format("{}{}{}", order.empty() ? "" : ", ", file.schema().column(index).dottedName(),
                    sorting.descending ? " descending" : "");
  }
  return order;
}

std::string briefly(const std::optional<std::string_view>& value) {
  if (!value) return "(no value)";
  const std::string whole = utf8(asBytes(*value));
  if (value->size() <= kLongestValue && whole == *value) return whole;
  return format("{} ({}, hash {:08x})", shortened(whole, kLongestValue / 2), byteSize(value->size()),
                static_cast<uint32_t>(xxHash64(asBytes(*value))));
}

}  // namespace

Profile profileOf(const File& file, const FooterTotals& totals, const Sizes& sizes, bool split) {
  Profile profile;
  profile.size = file.source().size;
  profile.rowGroups = file.rowGroups().size();
  profile.split = split;
  profile.parts = storedBytes(sizes.file);
  ColumnTotals all;
  for (uint32_t index = 0; index < totals.columns().size(); ++index) {
    const ColumnTotals& column = totals.columns()[index];
    profile.columns.push_back(columnProfile(file, index, column, sizes.columns[index]));
    ++all.chunks;
    all.codecs |= column.codecs;
    all.encodings |= column.encodings;
    all.withStatistics += std::min(column.withStatistics, 1U);
    all.withPageIndex += std::min(column.withPageIndex, 1U);
    all.withBloomFilter += std::min(column.withBloomFilter, 1U);
    all.encrypted += std::min(column.encrypted, 1U);
  }
  const Footer& footer = file.footer();
  std::vector<Trait>& traits = profile.traits;
  traits.push_back({"writer", "writer", utf8(asBytes(footer.createdBy.value_or("not named")))});
  traits.push_back({"format-version", "format version", std::to_string(footer.version)});
  traits.push_back({"rows", "rows", grouped(file.numRows())});
  traits.push_back({"columns", "columns", grouped(profile.columns.size())});
  traits.push_back({"row-groups", "row groups", rowGroupsOf(file)});
  traits.push_back({"sort-order", "declared sort order", orNone(sortOrderOf(file))});
  addStorageTraits(traits, all, "column");
  for (const KeyValue& entry : footer.keyValues) {
    profile.metadata.push_back({"metadata", utf8(asBytes(entry.key)), briefly(entry.value)});
  }
  return profile;
}

}  // namespace underlay
