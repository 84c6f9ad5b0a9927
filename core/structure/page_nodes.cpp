#include "structure/page_nodes.hpp"

#include "format/spec/pages.hpp"
#include "structure/body_nodes.hpp"
#include "structure/module_nodes.hpp"
#include "structure/thrift_nodes.hpp"
#include "text/format.hpp"
#include "values/bounds.hpp"
#include "values/value_text.hpp"

namespace underlay {
namespace {

using ReaderPtr = std::shared_ptr<ChunkReader>;

/// Enough of a damaged header to show the fields before the damage.
constexpr uint64_t kDamagedHeaderBytes = 4096;

std::string_view meaningOf(const Page& page) {
  if (page.status == Page::Status::Unclaimed) return "Bytes after the last page that do not form a page.";
  if (page.status == Page::Status::Damaged)
    return "A page should begin here, but no header parses. It reaches to the next place where one does.";
  if (page.role == Page::Role::Dictionary)
    return "The chunk's distinct values, stored once. Its data pages hold indices into them.";
  if (page.role == Page::Role::Data)
    return "A header and some of the column's values: the smallest unit that a reader can fetch and decompress.";
  return "A page that no reader expects here. Readers skip it by the size in its header.";
}

NodePtr headerNode(Work& work, const File& file, const Node& parent, const ReaderPtr& reader, const Page& page) {
  const bool isDamaged = page.status == Page::Status::Damaged;
  const Span span = isDamaged ? Span{page.span.start, page.span.start + kDamagedHeaderBytes}.clippedTo(page.span)
                              : Span{page.span.start, page.bodyStart};
  NodePtr node = childOf(parent, "header", span, spec::kPageHeader.meaning);
  node->category = ColourCategory::Header;
  const LoadBytes load = [&file, span](Work& work) {
    return work.require(file.source(), span, Phase::Data, "a page header");
  };
  if (reader->chunk().encrypted()) {
    return structModule(file, *node, spec::kPageHeader, load, [reader, page, load](Work& work) {
      if (!page.sound()) throw Fault(*page.fault);
      const Module module = page.header.isData() ? Module::DataPageHeader : Module::DictionaryPageHeader;
      return reader->chunk().cipher->decrypt(load(work), module, page.at.ordinal);
    });
  }
  if (page.sound()) node->summary = nameOf(page.header.type);
  if (isDamaged) {
    // Whatever parses as a struct is shown as the header; the rest is not part of it.
    try {
      const CachedBytes stored = load(work);
      Cursor cursor = stored.cursor();
      thrift::skip(cursor, thrift::Wire::Struct);
      node->span.end = cursor.position();
    } catch (const Fault&) {
      node->span.end = std::clamp(page.fault->span.value_or(span).end, span.start + 1, span.end);
    }
  }
  node->open = [&file, self = outlineOf(*node), load](Work& work) {
    return structChildren(file, self, spec::kPageHeader, load(work).slice(self.span));
  };
  return node;
}

void explainPage(Work& work, const ReaderPtr& reader, const Page& page, Explanation& out) {
  const Chunk& chunk = reader->chunk();
  if (!page.sound()) return;
  const PageHeader& header = page.header;
  out.facts.emplace_back("Type", nameOf(header.type));
  const std::optional<uint64_t> rows = reader->directory().rowsIn(work, page);
  if (page.at.rowsKnown && rows.value_or(0) > 0) {
    const uint64_t first = chunk.firstRow + page.at.rows;
    const std::string_view basis = reader->directory().usesIndex() ? ", according to the OffsetIndex" : "";
    out.facts.emplace_back("Rows", format("{} to {}{}", grouped(first), grouped(first + *rows - 1), basis));
  }
  out.facts.emplace_back("Body", header.storedSize == header.uncompressedSize
                                     ? plural(header.storedSize, "byte")
                                     : format("{} stored, {} decompressed", byteSize(header.storedSize),
                                              byteSize(header.uncompressedSize)));
  explainChecksum(work, *reader, page, out);
  if (chunk.unlisted) return;
  if (page.role == Page::Role::Dictionary && chunk.dictionaryPageOffset) {
    out.links.push_back({"The offset that points here", chunk.metadataPath() + "/dictionary_page_offset"});
  }
  if (page.role != Page::Role::Data) return;
  if (page.at.ordinal == 0)
    out.links.push_back({"The offset that points here", chunk.metadataPath() + "/data_page_offset"});
  if (usesDictionary(header.encoding)) out.links.push_back({"Its dictionary", chunk.path() + "/dictionary_page"});
  if (chunk.offsetIndex)
    out.links.push_back({"Its entry in the OffsetIndex",
                         format("{}/page_locations/{}", paths::offsetIndex(chunk.id), page.at.ordinal)});
  if (chunk.columnIndex)
    out.links.push_back(
        {"Its bounds in the ColumnIndex", format("{}/min_values/{}", paths::columnIndex(chunk.id), page.at.ordinal)});
}

NodePtr pageNode(Work& work, const File& file, const Node& parent, const ReaderPtr& reader, const Page& page) {
  const Chunk& chunk = reader->chunk();
  NodePtr node = childOf(parent, page.path(chunk).substr(chunk.path().size() + 1), page.span, meaningOf(page));
  node->category = categoryOf(page);
  node->summary = pageSummary(page);
  if (page.role == Page::Role::Dictionary) node->kind = "dictionary_page";
  if (page.status == Page::Status::Unclaimed) {
    node->kind = node->label = "unclaimed";
    return node;
  }
  if (page.role == Page::Role::Other) node->label = page.sound() ? "unexpected page" : "damaged";
  if (page.status == Page::Status::Damaged) node->fault = page.fault;
  markIfChecksumFails(work, *reader, page, *node);
  node->explain = [reader, page](Work& work, Explanation& out) { explainPage(work, reader, page, out); };
  node->open = [&file, self = outlineOf(*node), reader, page](Work& work) {
    NodePtr header = headerNode(work, file, self, reader, page);
    if (page.status != Page::Status::Damaged) return tiled(self, {header, bodyNode(work, file, self, reader, page)});
    const Span rest{header->span.end, page.span.end};
    return tiled(self, rest.empty() ? std::vector{header} : std::vector{header, damagedIn(self, rest, *page.fault)});
  };
  return node;
}

class PageChildren final : public Children {
 public:
  PageChildren(const File& file, Node parent, ReaderPtr reader)
      : file_(file), parent_(std::move(parent)), reader_(std::move(reader)) {}

  uint64_t count(Work& /*work*/) override { return reader_->directory().count(); }
  bool complete() override { return reader_->directory().complete(); }

  NodePtr make(Work& work, uint64_t index) override {
    const std::optional<Page> page =
        index < UINT32_MAX ? reader_->directory().atPosition(work, static_cast<uint32_t>(index)) : std::nullopt;
    return page ? pageNode(work, file_, parent_, reader_, *page) : nullptr;
  }

  std::optional<uint64_t> indexAt(Work& work, uint64_t offset) override {
    return positionOf(reader_->directory().atOffset(work, offset));
  }

  std::optional<uint64_t> indexToward(Work& work, std::string_view path) override {
    std::string_view rest = pathBelow(path, parent_.path).value_or("");
    if (takeSegment(rest, "dictionary_page")) return 0;
    const bool isData = takeSegment(rest, "page");
    if (!isData && !takeSegment(rest, "other")) return std::nullopt;
    const std::optional<uint64_t> ordinal = takeOrdinal(rest);
    if (!ordinal || *ordinal >= UINT32_MAX || !isData || reader_->chunk().unlisted) return ordinal;
    return positionOf(reader_->directory().atOrdinal(work, static_cast<uint32_t>(*ordinal)));
  }

 private:
  static std::optional<uint64_t> positionOf(const std::optional<Page>& page) {
    return page ? std::optional<uint64_t>(page->at.position) : std::nullopt;
  }

  const File& file_;
  Node parent_;
  ReaderPtr reader_;
};

void explainStatistics(const File& file, const Chunk& chunk, Explanation& out) {
  const Statistics statistics = readStatistics(chunk.statistics);
  const Bounds stored = storedBounds(statistics);
  const Bounds trusted = trustedBounds(file, *chunk.column, statistics, &chunk);
  if (stored.min) out.facts.emplace_back("Minimum", quotedValue(*chunk.column, *stored.min));
  if (stored.max) out.facts.emplace_back("Maximum", quotedValue(*chunk.column, *stored.max));
  if (!trusted.whyUnreliable.empty()) out.facts.emplace_back(kUnreliableLabel, trusted.whyUnreliable);
  if (stored.nulls) out.facts.emplace_back("Nulls", grouped(*stored.nulls));
  if (stored.nulls && !trusted.nulls)
    out.facts.emplace_back("May be false", whyNullCountIsUnreliable(file, *chunk.column, *stored.nulls));
}

void explainChunk(const File& file, const Chunk& chunk, Explanation& out) {
  out.facts.emplace_back("Values", chunk.numValues < 0 ? std::to_string(chunk.numValues)
                                                       : grouped(static_cast<uint64_t>(chunk.numValues)));
  out.facts.emplace_back("Codec", nameOf(chunk.codec));
  if (chunk.uncompressedSize > 0)
    out.facts.emplace_back("Uncompressed", byteSize(static_cast<uint64_t>(chunk.uncompressedSize)));
  if (chunk.column != nullptr) explainStatistics(file, chunk, out);
  out.links.push_back({"Its entry in the footer", paths::chunkInFooter(chunk.id)});
  if (chunk.columnIndex) out.links.push_back({"Its ColumnIndex", paths::columnIndex(chunk.id)});
  if (chunk.offsetIndex) out.links.push_back({"Its OffsetIndex", paths::offsetIndex(chunk.id)});
  if (chunk.bloomOffset) out.links.push_back({"Its Bloom filter", paths::bloomFilter(chunk.id)});
}

}  // namespace

std::string pageSummary(const Page& page) {
  if (page.status == Page::Status::Locked) return "encrypted";
  if (!page.sound()) return page.status == Page::Status::Damaged ? "damaged header" : "";
  if (!page.header.holdsValues()) return nameOf(page.header.type);
  if (!page.header.isData()) return plural(page.header.numValues, "entry", "entries");
  return format("{} · {}{}", plural(page.header.numValues, "value"), nameOf(page.header.encoding),
                page.header.type == PageType::DataV2 ? " · v2" : "");
}

ColourCategory categoryOf(const Page& page) {
  switch (page.status) {
    case Page::Status::Locked: return ColourCategory::Encrypted;
    case Page::Status::Damaged: return ColourCategory::Damaged;
    case Page::Status::Unclaimed: return ColourCategory::Unclaimed;
    default: return page.role == Page::Role::Dictionary ? ColourCategory::Dictionary : ColourCategory::Data;
  }
}

NodePtr chunkNode(ChunkReaders& readers, const Chunk& chunk, const Node& outline) {
  auto node = std::make_shared<Node>(outline);
  node->meaning =
      "One column's values within one row group, as a run of pages. A query that needs the column reads this range "
      "alone.";
  node->summary = format("{} · {}", chunk.column != nullptr ? typeName(*chunk.column) : nameOf(chunk.type),
                         chunk.encrypted() ? "encrypted" : nameOf(chunk.codec));
  if (chunk.encrypted()) node->category = ColourCategory::Encrypted;
  node->costly = !chunk.offsetIndex;
  if (chunk.fault && chunk.fault->kind == FaultKind::Damaged) node->fault = chunk.fault;
  node->explain = [&readers, chunk](Work& /*work*/, Explanation& out) { explainChunk(readers.file(), chunk, out); };
  node->open = [&readers, self = outlineOf(outline)](Work& work) {
    return std::make_shared<PageChildren>(readers.file(), self, readers.get(work, *self.chunk));
  };
  return node;
}

NodePtr unlistedPagesNode(const File& file, const Node& outline) {
  auto node = std::make_shared<Node>(outlineOf(outline));
  node->kind = "pages";
  node->costly = true;
  node->label = "pages found";
  node->category = ColourCategory::Data;
  node->summary = "no footer describes them";
  node->meaning =
      "Without a footer, pages can still be found by walking from each header to the next. Their columns and codecs "
      "are unknown.";
  node->open = [&file, self = outlineOf(*node)](Work& /*work*/) {
    Chunk unlisted = file.unlistedPages();
    unlisted.span = self.span;
    return std::make_shared<PageChildren>(file, self, std::make_shared<ChunkReader>(file, unlisted));
  };
  return node;
}

}  // namespace underlay
