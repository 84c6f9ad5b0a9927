#include "analysis/diff/profile.hpp"

#include "bytes/utf8.hpp"
#include "codec/checksum.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

constexpr size_t kLongestValue = 60;

PartBytes storedBytes(const Breakdown& breakdown) {
  PartBytes bytes{};
  for (const ByteCount& count : breakdown.parts()) bytes[static_cast<size_t>(count.part)] = count.stored;
  return bytes;
}

std::string orNone(std::string words) { return words.empty() ? "none" : std::move(words); }

std::string howOften(uint64_t count, uint64_t total, std::string_view noun) {
  if (count == 0) return "no";
  return count >= total ? "yes" : format("in {} of {}", grouped(count), plural(total, noun));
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

std::string StorageTrait::valueIn(const ColumnTotals& totals, std::string_view noun) const {
  if (member == &ColumnTotals::codecs) return orNone(codecNames(totals.codecs));
  if (member == &ColumnTotals::encodings) return orNone(encodingNames(totals.encodings));
  return howOften(totals.*member, totals.chunks, noun);
}

std::string ColumnProfile::type() const {
  std::string type =
      lowercase(nameOf(node->repetition.value_or(Repetition::Required))) + " " + nameOf(node->physical());
  if (node->physical() == PhysicalType::FixedLenByteArray) type += format("({})", node->typeLength);
  if (node->logical.kind != Logical::None) type += " " + nameOf(node->logical);
  if (node->fieldId) type += format(", field id {}", *node->fieldId);
  for (const SchemaNode* group = node->parent; group->parent != nullptr; group = group->parent) {
    type += format(" in {} {}", lowercase(nameOf(group->repetition.value_or(Repetition::Required))),
                   group->logical.kind == Logical::None ? "group" : nameOf(group->logical));
  }
  return type;
}

bool ColumnProfile::hasTypeOf(const ColumnProfile& other) const {
  const SchemaNode* a = node;
  const SchemaNode* b = other.node;
  for (; a->parent != nullptr && b->parent != nullptr; a = a->parent, b = b->parent) {
    if (a->type != b->type || a->typeLength != b->typeLength || a->repetition != b->repetition ||
        a->logical != b->logical || a->fieldId != b->fieldId)
      break;
  }
  // Elements that differ may still mean the same.
  return (a->parent == nullptr && b->parent == nullptr) || type() == other.type();
}

ColumnProfile Profile::column(uint32_t index) const {
  return {totals->columns()[index], &file->schema().column(index), storedBytes(sizes->columns[index])};
}

Profile profileOf(const File& file, const FooterTotals& totals, const Sizes& sizes, bool split) {
  Profile profile{&file, &totals, &sizes};
  profile.size = file.source().size;
  profile.rowGroups = file.rowGroups().size();
  profile.split = split;
  profile.parts = storedBytes(sizes.file);
  ColumnTotals all;
  for (const ColumnTotals& column : totals.columns()) {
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
  traits.push_back({"columns", "columns", grouped(totals.columns().size())});
  traits.push_back({"row-groups", "row groups", rowGroupsOf(file)});
  traits.push_back({"sort-order", "declared sort order", orNone(sortOrderOf(file))});
  for (const StorageTrait& trait : kStorageTraits)
    traits.push_back({trait.code, trait.label, trait.valueIn(all, "column")});
  for (const KeyValue& entry : footer.keyValues) {
    profile.metadata.push_back({"metadata", utf8(asBytes(entry.key)), briefly(entry.value)});
  }
  return profile;
}

}  // namespace underlay
