#include "api/operations.hpp"
#include "api/sizes.hpp"
#include "values/value_text.hpp"

namespace underlay {
namespace {

Json partsOf(const Breakdown& breakdown) {
  Json parts = Json::array();
  for (size_t index = 0; index < kSizeParts; ++index) {
    const auto part = static_cast<SizePart>(index);
    const ByteCount& byteCount = breakdown[part];
    if (byteCount.stored == 0) continue;
    Json& json = parts.emplace_back();
    json["part"] = codeOf(part);
    json["label"] = labelOf(part);
    json["bytes"] = byteCount.stored;
    json["uncompressed_bytes"] =
        byteCount.uncompressedKnown && part != SizePart::Encrypted ? Json(byteCount.uncompressed) : Json();
    json["path"] = byteCount.path();
    if (part == SizePart::LevelsAndValues && breakdown.levelsInside + breakdown.valuesInside > 0) {
      json["uncompressed_split"]["levels"] = breakdown.levelsInside;
      json["uncompressed_split"]["values"] = breakdown.valuesInside;
    }
  }
  return parts;
}

/// The pages' uncompressed size as the footer states it, plus the parts that are never compressed.
uint64_t uncompressedTotal(const Breakdown& breakdown, const ColumnTotals& totals) {
  uint64_t total = totals.uncompressed;
  for (const SizePart part : {SizePart::PageIndex, SizePart::BloomFilter, SizePart::MetadataCopy, SizePart::Footer}) {
    total += breakdown[part].stored;
  }
  return total;
}

Json sizes(Work& work, FileState& session, const Json& params) {
  LoadedFile& open = session.opened();
  const FooterTotals& totals = totalsOf(work, open);
  const PageSplit* split = pageSplitFor(work, open, params);
  const Sizes& sizes = split != nullptr ? split->sizes() : totals.sizes();
  Json result;
  result["size"] = session.source.size;
  result["split"] = split != nullptr;
  result["page_bytes"] = open.file.dataSpan().size();
  result["file"] = partsOf(sizes.file);
  Json& columns = result["columns"] = Json::array();
  for (size_t index = 0; index < sizes.columns.size(); ++index) {
    const SchemaNode& node = open.file.schema().column(index);
    const ColumnTotals& column = totals.columns()[index];
    Json& json = columns.emplace_back();
    json["index"] = index;
    json["name"] = node.dottedName();
    json["type"] = typeName(node);
    json["codecs"] = codecNames(column.codecs);
    json["encodings"] = encodingNames(column.encodings);
    json["num_values"] = column.values;
    json["bytes"] = sizes.columns[index].stored();
    json["uncompressed_bytes"] = uncompressedTotal(sizes.columns[index], column);
    json["parts"] = partsOf(sizes.columns[index]);
  }
  return result;
}

}  // namespace

Operations sizeOperations() {
  static constexpr Operation kSizeOperations[] = {{"sizes", stateless<sizes>}};
  return kSizeOperations;
}

}  // namespace underlay
