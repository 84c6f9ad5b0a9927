#include "analysis/recover/sibling.hpp"

#include "bytes/utf8.hpp"
#include "text/format.hpp"

namespace underlay::recover {
namespace {

std::string describeField(const std::vector<SchemaElement>& schema, size_t at) {
  if (at >= schema.size()) return "no more fields";
  const SchemaElement& field = schema[at];
  std::string type = field.type ? nameOf(*field.type) : "group of " + grouped(field.numChildren);
  if (field.type == PhysicalType::FixedLenByteArray) type += format("({})", field.typeLength);
  const std::string logical = nameOf(field.logical);
  return format("'{}' ({} {}{}{})", utf8(asBytes(field.name)), nameOf(field.repetition.value_or(Repetition::Required)),
                type, logical.empty() ? "" : " ", logical);
}

}  // namespace

Sibling::Sibling(File whole) : file(std::move(whole)) {
  if (file.encryption())
    throwUnsupported("encrypted-recovery", "the sibling is encrypted, and encrypted files cannot be recovered");
  const std::vector<RowGroup>& groups = file.rowGroups();
  const size_t columns = file.schema().columns().size();
  while (rowGroup_ < groups.size() &&
         (groups[rowGroup_].chunkCount != columns || (groups[rowGroup_].numRows == 0 && file.numRows() > 0))) {
    ++rowGroup_;
  }
  if (columns == 0 || rowGroup_ == groups.size())
    throwMisuse("empty-sibling", "the sibling has no row group to take the codecs from; choose one that holds rows");
}

void Sibling::sample(Work& work) {
  const size_t columns = file.schema().columns().size();
  DecodedPage decoded;
  while (profiles.size() < columns) {
    const Chunk chunk = file.chunk({rowGroup_, static_cast<uint32_t>(profiles.size())});
    PageWalker walker(file, chunk, {.bodies = true});
    ColumnProfile profile;
    try {
      for (Page page; !chunk.fault && !profile.isKnown() && walker.peek(work, page); walker.advance(work, page)) {
        if (page.role != Page::Role::Data) continue;
        PageDecoder(file, chunk, walker).decode(work, page, decoded);
        profile = ColumnProfile(*chunk.column, decoded);
      }
    } catch (const Fault&) {
      // The schema is still of use, and the report says that the values could not be compared.
      profile = {};
    }
    profiles.push_back(profile);
    work.checkpoint("Sampling the sibling", profiles.size(), columns);
  }
}

std::string describeSchemaDifference(const std::vector<SchemaElement>& schema, const std::vector<SchemaElement>& other,
                                     std::string_view otherName) {
  // Writers name the root as they like.
  for (size_t at = 1; at < std::max(schema.size(), other.size()); ++at) {
    const std::string ours = describeField(schema, at);
    const std::string theirs = describeField(other, at);
    if (ours != theirs) return format("{} where {} has {}", shortened(ours, 200), otherName, shortened(theirs, 200));
  }
  return "";
}

}  // namespace underlay::recover
