#include "analysis/recover/sibling.hpp"

#include "analysis/recover/new_file.hpp"
#include "bytes/utf8.hpp"
#include "text/format.hpp"

namespace underlay::recover {
namespace {

ByteCache& filled(ByteCache& source, Bytes bytes) {
  std::ranges::copy(bytes, source.reserve(bytes.size()).begin());
  source.commit(0);
  return source;
}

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

SiblingSummary::SiblingSummary(const File& file) : file_(file) {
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

std::string SiblingSummary::run() {
  const size_t columns = file_.schema().columns().size();
  while (profiles_.size() < columns) {
    const Chunk chunk = file_.chunk({rowGroup_, static_cast<uint32_t>(profiles_.size())});
    PageWalker walker(file_, chunk, {.bodies = true});
    ColumnProfile profile;
    try {
      for (Page page; !chunk.fault && !profile.isKnown() && walker.peek(page); walker.advance(page)) {
        if (page.role != Page::Role::Data) continue;
        PageDecoder(file_, chunk, walker).decode(page, decoded_);
        profile = ColumnProfile(*chunk.column, decoded_);
      }
    } catch (const Fault&) {
      // The schema is still of use, and the report says that the values could not be compared.
      profile = {};
    }
    profiles_.push_back(profile);
    file_.source().work().checkpoint("Sampling the sibling", profiles_.size(), columns);
  }
  // The profiles stand where pages would.
  return std::string(kMagic).append(reinterpret_cast<const char*>(profiles_.data()), columns * sizeof(ColumnProfile)) +
         footerOfOneRowGroup(file_, rowGroup_);
}

Sibling::Sibling(Bytes summary) : bytes_(summary.size(), false), file(filled(bytes_, summary), {}, kTrailerBytes) {
  const size_t columns = file.schema().columns().size();
  if (file.fault() || file.rowGroups().size() != 1 || columns == 0 ||
      file.dataSpan().size() != columns * sizeof(ColumnProfile)) {
    throwMisuse("bad-request", "like must be what recovery_model gave");
  }
  profiles.resize(columns);
  std::memcpy(profiles.data(), &summary[kMagicBytes], columns * sizeof(ColumnProfile));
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
