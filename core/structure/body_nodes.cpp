#include "structure/body_nodes.hpp"

#include "structure/module_nodes.hpp"
#include "structure/page_nodes.hpp"
#include "structure/part_nodes.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

/// A click on a page reads its body for the checksum only up to these sizes.
constexpr uint64_t kCheapLocalBody = 32 << 20;
constexpr uint64_t kCheapRemoteBody = 256 << 10;

/// A page's body, decoded once for all the nodes inside it, and only if one of them is opened.
struct Body {
  const File& file;
  std::shared_ptr<ChunkReader> reader;
  Page page;
  std::shared_ptr<const ExplainedPage> explained = nullptr;

  const std::shared_ptr<const ExplainedPage>& decode(Work& work) {
    if (!explained) explained = std::make_shared<const ExplainedPage>(work, reader, page);
    return explained;
  }
  bool isCompressed() const {
    const bool flagged = page.header.isCompressed || file.writer().has(WriterBug::MislabelledCompression);
    return reader->chunk().codec != Codec::Uncompressed && flagged;
  }
};
using BodyPtr = std::shared_ptr<Body>;

/// The recorded parts of one space, with the page's fault if it lies there.
PartList partsOf(Work& work, const BodyPtr& body, const Recorder PageObservers<Recorder>::* recorder) {
  const std::shared_ptr<const ExplainedPage>& page = body->decode(work);
  const bool expanded = page->decoded().decompressed.data() != nullptr;
  const bool inCodec = !page->decoded().compressed.empty() && !expanded;
  PartList list{page, page, (page->observers().*recorder).parts(), page->decoded().body};
  if (recorder == &PageObservers<Recorder>::decompressed) list.cached = page->decompressed();
  const auto faultIn = expanded  ? &PageObservers<Recorder>::decompressed
                       : inCodec ? &PageObservers<Recorder>::codec
                                 : &PageObservers<Recorder>::body;
  if (page->fault() && recorder == faultIn) list.fault = &*page->fault();
  return list;
}

std::shared_ptr<Children> expansionOf(const Node& compressed, const BodyPtr& body, uint64_t size) {
  const Codec codec = body->reader->chunk().codec;
  NodePtr output = childOf(compressed, "decompressed", {0, size},
                           "What the codec makes of the stored bytes. Offsets here count from its start.");
  output->space = compressed.path;
  output->summary = pageSummary(body->page);
  output->loadSpace = [body](Work& work) {
    const std::shared_ptr<const ExplainedPage>& page = body->decode(work);
    if (page->decoded().decompressed.data() == nullptr && page->fault()) throw Fault(*page->fault());
    return CachedBytes{page, page->decoded().decompressed, 0};
  };
  output->open = [self = outlineOf(*output), body](Work& work) {
    const PartList parts = partsOf(work, body, &PageObservers<Recorder>::decompressed);
    if (parts.cached.bytes.size() == self.span.size()) return partChildren(self, parts);
    std::shared_ptr<Children> none = tiled(self, {});
    none->fault = body->explained->fault();
    return none;
  };
  if (!explainsStoredBytes(codec)) return tiled(compressed, {output});
  NodePtr stored = childOf(
      compressed, "stored", compressed.span,
      "The compressed stream: literals, which are bytes given as they are, and copies of bytes already produced.");
  stored->summary = "literals and copies";
  stored->costly = true;
  stored->open = [self = outlineOf(*stored), body, space = compressed.path](Work& work) {
    PartList parts = partsOf(work, body, &PageObservers<Recorder>::codec);
    parts.outputSpace = space;
    return partChildren(self, parts);
  };
  return tiled(compressed, {output, stored});
}

std::string compressionSummary(Codec codec, uint64_t stored, uint64_t size) {
  return format("{} · {} → {}", nameOf(codec), byteSize(stored), byteSize(size));
}

/// Version 2 keeps its levels in the body's own space, ahead of the compressed values.
std::shared_ptr<Children> levelsThenCompressed(Work& work, const Node& node, const BodyPtr& body) {
  const PageHeader& header = body->page.header;
  const uint64_t levelBytes = header.levelBytes();
  if (levelBytes >= node.span.size() || levelBytes > header.uncompressedSize)
    return partChildren(node, partsOf(work, body, &PageObservers<Recorder>::body));
  Node levels = outlineOf(node);
  levels.span.end = node.span.start + levelBytes;
  std::vector<NodePtr> nodes;
  std::optional<Fault> fault;
  if (levelBytes > 0) {
    const std::shared_ptr<Children> sections =
        partChildren(levels, partsOf(work, body, &PageObservers<Recorder>::body));
    for (uint64_t at = 0; at < sections->count(work); ++at) nodes.push_back(sections->make(work, at));
    fault = sections->fault;
  }
  NodePtr values = nodes.emplace_back(childOf(node, "compressed", {levels.span.end, node.span.end},
                                              "The values, compressed. A version 2 page leaves its levels outside."));
  const uint64_t size = header.uncompressedSize - levelBytes;
  values->summary = compressionSummary(body->reader->chunk().codec, values->span.size(), size);
  values->open = [self = outlineOf(*values), body, size](Work& /*work*/) { return expansionOf(self, body, size); };
  std::shared_ptr<Children> children = tiled(node, std::move(nodes));
  children->fault = std::move(fault);
  return children;
}

std::shared_ptr<Children> contentsOf(Work& work, Node node, const BodyPtr& body) {
  const std::optional<Fault> mismatch = body->reader->decoder().verifyChecksum(work, body->page);
  // The values are still explained, but none of them may pass for good.
  if (mismatch) node.category = ColourCategory::Damaged;
  std::shared_ptr<Children> children;
  if (!body->isCompressed()) {
    children = partChildren(node, partsOf(work, body, &PageObservers<Recorder>::body));
  } else if (body->page.header.type == PageType::DataV2) {
    children = levelsThenCompressed(work, node, body);
  } else {
    children = expansionOf(node, body, body->page.header.uncompressedSize);
  }
  if (mismatch) children->fault = mismatch;
  return children;
}

}  // namespace

void markIfChecksumFails(Work& work, ChunkReader& reader, const Page& page, Node& node) {
  if (!page.header.crc || page.body().size() > kCheapRemoteBody ||
      !work.missingFrom(reader.file().source(), page.body()).empty())
    return;
  if (std::optional<Fault> mismatch = reader.decoder().verifyChecksum(work, page)) {
    node.category = ColourCategory::Damaged;
    node.fault = std::make_shared<const Fault>(*std::move(mismatch));
  }
}

void explainChecksum(Work& work, ChunkReader& reader, const Page& page, Explanation& out) {
  if (!page.header.crc) {
    if (page.sound() && !reader.chunk().encrypted())
      out.facts.emplace_back("CRC-32", "none stored, so a changed value can go unnoticed");
    return;
  }
  const Source& source = reader.file().source();
  if (page.body().size() > (source.remote ? kCheapRemoteBody : kCheapLocalBody) &&
      !work.missingFrom(source, page.body()).empty()) {
    out.facts.emplace_back("CRC-32", format("{:08x} stored; open the body to check it", *page.header.crc));
    return;
  }
  out.fault = reader.decoder().verifyChecksum(work, page);
  if (!out.fault) out.facts.emplace_back("CRC-32", format("{:08x}, stored and computed", *page.header.crc));
}

NodePtr bodyNode(Work& work, const File& file, const Node& page, const std::shared_ptr<ChunkReader>& reader,
                 const Page& described) {
  const Chunk& chunk = reader->chunk();
  const auto body = std::make_shared<Body>(file, reader, described);
  const bool decodes = described.sound() && described.header.holdsValues() && chunk.column != nullptr && !chunk.fault;
  NodePtr node = childOf(page, "body", described.body(),
                         described.role == Page::Role::Dictionary
                             ? "The dictionary's entries, one after another."
                             : "The page's repetition levels, definition levels and values, in that order.");
  const bool hasTag = !file.encryption() || !file.encryption()->pagesUseCtr();
  if (decodes && body->isCompressed()) {
    const uint64_t wrapping = chunk.encrypted() ? moduleOverhead(hasTag) : 0;
    const uint64_t compressed = node->span.size() - std::min(wrapping, node->span.size());
    node->summary = compressionSummary(chunk.codec, compressed, described.header.uncompressedSize);
  }
  node->explain = [reader, described](Work& work, Explanation& out) { explainChecksum(work, *reader, described, out); };
  if (chunk.encrypted()) {
    const LoadBytes decrypt = [reader, described](Work& work) {
      if (!described.sound()) throw Fault(*described.fault);
      checkLimit("bytes in one page", described.body().size(), limits::kPageBytes);
      return reader->chunk().cipher->decrypt(reader->directory().walker().body(work, described),
                                             described.header.isData() ? Module::DataPage : Module::DictionaryPage,
                                             described.at.ordinal);
    };
    ModuleContents contents{moduleStart(file, node->span), decrypt, {}, hasTag};
    if (decodes)
      contents.open = [body](Work& work, const Node& plaintext, const CachedBytes& /*cached*/) {
        return contentsOf(work, plaintext, body);
      };
    return moduleNode(*node, std::move(contents));
  }
  node->costly = true;
  markIfChecksumFails(work, *reader, described, *node);
  if (decodes && !node->span.empty())
    node->open = [self = outlineOf(*node), body](Work& work) { return contentsOf(work, self, body); };
  return node;
}

}  // namespace underlay
