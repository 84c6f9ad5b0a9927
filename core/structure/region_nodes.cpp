#include "bytes/utf8.hpp"
#include "format/bloom_filter.hpp"
#include "format/spec/footer.hpp"
#include "format/spec/pages.hpp"
#include "structure/file_nodes.hpp"
#include "structure/located_modules.hpp"
#include "structure/module_nodes.hpp"
#include "structure/page_nodes.hpp"
#include "structure/thrift_nodes.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

using Kind = Region::Kind;

/// Gaps up to this size are read to see whether they hold a copy of metadata.
constexpr uint64_t kLongestInlineMetadata = 64 << 10;

NodePtr regionOutline(const Region& region, std::string kind, std::string label, ColourCategory category,
                      std::string_view meaning) {
  return std::make_shared<Node>(Node{.path = region.path(),
                                     .kind = std::move(kind),
                                     .label = std::move(label),
                                     .span = region.span,
                                     .category = category,
                                     .meaning = meaning,
                                     .chunk = region.kind == Kind::Gap ? std::nullopt : std::optional(region.chunk)});
}

std::string columnLabel(const Chunk& chunk) {
  return chunk.column != nullptr ? shortened(chunk.column->dottedName(), 100) : format("column {}", chunk.id.column);
}

std::shared_ptr<Children> withFault(Work& work, const Node& node,
                                    const std::function<std::shared_ptr<Children>(Work&)>& open) {
  try {
    return open(work);
  } catch (Fault& fault) {
    std::shared_ptr<Children> children = tiled(node, {damagedIn(node, node.span, fault)});
    children->fault = std::move(fault);
    return children;
  }
}

NodePtr indexNode(const File& file, const Region& region) {
  const bool isColumnIndex = region.kind == Kind::ColumnIndex;
  const thrift::StructSpec& spec = isColumnIndex ? spec::kColumnIndex : spec::kOffsetIndex;
  const Chunk chunk = file.chunk(region.chunk);
  NodePtr node = regionOutline(region, isColumnIndex ? "column_index" : "offset_index", std::string(spec.name),
                               ColourCategory::Index, spec.meaning);
  node->summary = format("row group {} · {}", chunk.id.rowGroup, columnLabel(chunk));
  node->explain = [id = chunk.id, kind = node->kind](Work& /*work*/, Explanation& out) {
    out.links.push_back({"The offset that points here", format("{}/{}_offset", paths::chunkInFooter(id), kind)});
    out.links.push_back({"The chunk's pages", paths::chunk(id)});
  };
  const LoadBytes load = [&file, chunk, region, isColumnIndex](Work& work) {
    return loadModule(work, file, chunk, region.span, isColumnIndex ? Module::ColumnIndex : Module::OffsetIndex,
                      region.path());
  };
  if (chunk.encrypted()) {
    NodePtr module = structModule(file, *node, spec, moduleStart(file, region.span), load);
    module->summary = node->summary;
    return module;
  }
  node->costly = true;
  node->open = [&file, &spec, self = outlineOf(*node), load](Work& work) {
    return withFault(work, self, [&](Work& work) { return structChildren(file, self, spec, load(work)); });
  };
  return node;
}

/// Without the key, the modules' own lengths still say where they are.
BloomFilter locateLockedFilter(Work& work, const File& file, Span region) {
  const Span header = readModuleLayout(moduleStart(file, region)(work).cursor(), region.end).whole();
  const Span rest{header.end, region.end};
  return {header, readModuleLayout(moduleStart(file, rest)(work).cursor(), region.end).whole()};
}

std::shared_ptr<Children> filterChildren(Work& work, const File& file, const Node& parent, const Chunk& chunk) {
  const BloomFilter filter = chunk.encrypted() && !chunk.cipher ? locateLockedFilter(work, file, parent.span)
                                                                : *loadBloomFilter(work, file, chunk);
  NodePtr header = childOf(parent, "header", filter.header, spec::kBloomFilterHeader.meaning);
  NodePtr bitset = childOf(
      parent, "bitset", filter.bitset,
      "Blocks of 32 bytes. A value's hash picks one block and sets one bit in each of its eight words; if any of those "
      "bits is clear, the value is not in the chunk.");
  bitset->summary = plural(filter.blockCount, "block");
  const auto loader = [&](const Node& part, Module module) -> LoadBytes {
    return [&file, chunk, span = part.span, path = part.path, module](Work& work) {
      return loadModule(work, file, chunk, span, module, path);
    };
  };
  const LoadBytes loadHeader = loader(*header, Module::BloomHeader);
  if (chunk.encrypted()) {
    return tiled(parent,
                 {structModule(file, *header, spec::kBloomFilterHeader, moduleStart(file, filter.header), loadHeader),
                  moduleNode(*bitset, {moduleStart(file, filter.bitset), loader(*bitset, Module::BloomBitset)})});
  }
  header->open = [&file, self = outlineOf(*header), loadHeader](Work& work) {
    return structChildren(file, self, spec::kBloomFilterHeader, loadHeader(work));
  };
  return tiled(parent, {header, bitset});
}

NodePtr filterNode(const File& file, const Region& region) {
  const Chunk chunk = file.chunk(region.chunk);
  NodePtr node = regionOutline(region, "bloom_filter", "Bloom filter", ColourCategory::Bloom,
                               "Answers \"definitely not\" or \"maybe\" when asked whether the chunk holds a value.");
  node->summary = format("row group {} · {}", chunk.id.rowGroup, columnLabel(chunk));
  node->explain = [id = chunk.id, metadata = chunk.metadataPath()](Work& /*work*/, Explanation& out) {
    out.links.push_back({"The offset that points here", metadata + "/bloom_filter_offset"});
    out.links.push_back({"The chunk's pages", paths::chunk(id)});
  };
  node->open = [&file, self = outlineOf(*node), chunk](Work& work) {
    return withFault(work, self, [&](Work& work) { return filterChildren(work, file, self, chunk); });
  };
  return node;
}

/// Some writers put a ColumnChunk after its pages, and some its ColumnMetaData.
std::shared_ptr<Children> inlineMetadata(Work& work, const File& file, const Node& gap) {
  const CachedBytes cached =
      work.require(file.source(), gap.span, Phase::Data, "bytes that the footer does not describe");
  for (const bool isWholeChunk : {false, true}) {
    Cursor cursor = cached.cursor();
    Chunk copy;
    try {
      if (isWholeChunk) {
        readColumnChunk(cursor, copy);
      } else {
        readColumnMetaData(cursor, copy);
      }
    } catch (const Fault&) {
      continue;
    }
    if (copy.storedSize <= 0 || copy.dataPageOffset < 0) continue;
    const thrift::StructSpec& spec = isWholeChunk ? spec::kColumnChunk : spec::kColumnMetaData;
    NodePtr node = childOf(gap, "metadata_copy", cursor.since(cached.start),
                           "A copy of a chunk's entry in the footer. Readers never look at it.");
    node->summary = spec.name;
    node->category = ColourCategory::Footer;
    node->open = [&file, &spec, self = outlineOf(*node), cached](Work& /*work*/) {
      return structChildren(file, self, spec, cached);
    };
    return tiled(gap, {node});
  }
  return tiled(gap, {});
}

NodePtr gapNode(const File& file, const Region& region) {
  if (file.trailer().footerIsEncrypted && file.encryption() && region.kind == Kind::Gap) {
    NodePtr node = regionOutline(
        region, "encrypted", "encrypted", ColourCategory::Encrypted,
        "What lies here is described in metadata that needs a key. Each module's length shows where the next begins.");
    node->open = [&file, self = outlineOf(*node)](Work& work) { return locateModules(work, file, self); };
    return node;
  }
  NodePtr node =
      region.kind == Kind::InlineMetadata
          ? regionOutline(
                region, "inline_metadata", "inline metadata", ColourCategory::Unclaimed,
                "The chunk's file_offset points here, where older writers repeat its metadata. It is not damage.")
          : regionOutline(region, "unclaimed", "unclaimed", ColourCategory::Unclaimed,
                          "No field of the footer refers to these bytes. Writers leave padding and copies of metadata, "
                          "and a FILE column may keep its contents in such a place.");
  if (region.span.size() <= kLongestInlineMetadata)
    node->open = [&file, self = outlineOf(*node)](Work& work) { return inlineMetadata(work, file, self); };
  // After damage to the footer, the row groups that it lost are still there to be walked.
  if (file.fault() && file.footer().end == 0 && region.span.end == file.dataSpan().end)
    return unlistedPagesNode(file, *node);
  return node;
}

}  // namespace

NodePtr regionNode(ChunkReaders& readers, const Region& region) {
  const File& file = readers.file();
  switch (region.kind) {
    case Kind::Chunk: {
      const Chunk chunk = file.chunk(region.chunk);
      return chunkNode(readers, chunk,
                       *regionOutline(region, "column_chunk", columnLabel(chunk), ColourCategory::Data, {}));
    }
    case Kind::ColumnIndex:
    case Kind::OffsetIndex: return indexNode(file, region);
    case Kind::BloomFilter: return filterNode(file, region);
    default: return gapNode(file, region);
  }
}

NodePtr unplacedNode(const File& file) {
  if (file.trailer().footerIsEncrypted && file.encryption()) return gapNode(file, {file.dataSpan()});
  if (file.hasUnlistedPages())
    return unlistedPagesNode(file, {.path = std::string(kUnlistedPagesPath), .span = file.dataSpan()});
  const bool isDamaged = file.fault()->kind == FaultKind::Damaged;
  NodePtr node =
      regionOutline({file.dataSpan()}, "unclaimed", isDamaged ? "not Parquet" : "not read", ColourCategory::Unclaimed,
                    isDamaged ? "These bytes neither begin nor end as a Parquet file does."
                              : "The footer that describes these bytes cannot be used.");
  node->fault = std::make_shared<const Fault>(*file.fault());
  return node;
}

}  // namespace underlay
