#include "structure/file_map.hpp"

#include "structure/file_nodes.hpp"
#include "structure/page_nodes.hpp"

namespace underlay {
namespace {

constexpr uint64_t kCheapLocalRead = 2 << 20;
constexpr uint64_t kCheapRemoteRead = 64 << 10;
/// A chunk this many buckets wide shows its pages.
constexpr uint64_t kBucketsToShowPages = 16;
constexpr uint64_t kLargestChunkWalked = 1 << 20;

/// The bytes to be read before the child at an offset is known: all of a body, or a chunk's pages up to there.
Span bytesToReach(Work& work, Node& node, uint64_t offset) {
  if (!node.costly || !node.space.empty()) return {};
  if (node.kind != "column_chunk" && node.kind != "pages") return node.opened ? Span{} : node.span;
  const uint64_t walked = node.children(work)->count(work);
  const NodePtr last = walked > 0 ? node.child(work, walked - 1) : nullptr;
  return Span{last ? last->span.end : node.span.start, offset}.clippedTo(node.span);
}

void paintNode(Work& work, Node& node, const Source& source, Span window, std::vector<PaintedLeaf>& out) {
  const uint64_t first = std::max(window.start, node.span.start);
  uint64_t cost = 0;
  for (const Span missing : work.missingFrom(source, bytesToReach(work, node, first))) cost += missing.size();
  NodePtr child = cost > (source.remote ? kCheapRemoteRead : kCheapLocalRead) ? nullptr : node.childAt(work, first);
  if (!child) return out.push_back({node.span, node.category});
  while (child) {
    if (!child->span.empty()) paintNode(work, *child, source, window, out);
    child = child->span.end < std::min(window.end, node.span.end) ? node.child(work, child->index + 1) : nullptr;
  }
}

class MapBuilder {
 public:
  MapBuilder(ChunkReaders& readers, Span window, uint32_t buckets)
      : readers_(readers), window_(window), bucketSize_(std::max<uint64_t>(1, window.size() / std::max(buckets, 1U))) {}

  void add(const Node& node) {
    if (node.span.overlaps(window_))
      segments_.push_back(
          {.span = node.span, .category = node.category, .label = node.label, .path = node.path, .chunk = node.chunk});
  }

  /// Regions narrower than a bucket are merged until they fill one, and the largest names them.
  void addRegions(Work& work, Layout& layout) {
    const std::vector<Region>& regions = layout.regions(work);
    for (size_t at = layout.regionAt(work, window_.start);
         at < regions.size() && regions[at].span.start < window_.end;) {
      const Region* largest = &regions[at];
      Span merged = regions[at++].span;
      for (; at < regions.size() && merged.size() < bucketSize_ && regions[at].span.size() < bucketSize_; ++at) {
        merged.end = regions[at].span.end;
        if (regions[at].span.size() > largest->span.size()) largest = &regions[at];
      }
      const NodePtr node = regionNode(readers_, *largest);
      node->span = merged;
      if (largest->kind != Region::Kind::Chunk || merged.size() < bucketSize_ * kBucketsToShowPages ||
          !addPages(work, node->label, readers_.file().chunk(largest->chunk)))
        add(*node);
    }
  }

  void addUnplaced(Work& work) {
    const NodePtr node = unplacedNode(readers_.file());
    if (node->path != kUnlistedPagesPath || !addPages(work, node->label, readers_.file().unlistedPages())) add(*node);
  }

  std::vector<MapSegment> finish() { return std::move(segments_); }

 private:
  bool addPages(Work& work, const std::string& label, const Chunk& chunk) {
    const Source& source = readers_.file().source();
    const std::optional<ChunkId> id = chunk.unlisted ? std::nullopt : std::optional(chunk.id);
    const auto isCached = [&](Span span) { return work.missingFrom(source, span.clippedTo({0, source.size})).empty(); };
    const auto addPage = [&](const Page& page) {
      if (!page.span.overlaps(window_)) return;
      const bool joins = !segments_.empty() && segments_.back().chunk == id && page.span.start > chunk.span.start &&
                         segments_.back().span.size() < bucketSize_ * 2;
      if (joins) {
        segments_.back().span.end = page.span.end;
      } else {
        segments_.push_back({.span = page.span,
                             .category = categoryOf(page),
                             .label = label + ", " + page.name(),
                             .path = page.path(chunk),
                             .chunk = id});
      }
    };
    if (chunk.offsetIndex && !isCached(*chunk.offsetIndex)) return false;
    if (const std::optional<OffsetIndex> index = loadFittingOffsetIndex(work, readers_.file(), chunk)) {
      addPage({.role = Page::Role::Dictionary, .span = {chunk.span.start, index->pages[0].span.start}});
      for (uint32_t at = 0; at < index->pages.size(); ++at)
        addPage({.at = {.ordinal = at}, .span = index->pages[at].span});
      return true;
    }
    if (chunk.span.size() > kLargestChunkWalked || !isCached(readers_.file().bytesOf(chunk))) return false;
    PageWalker walker(readers_.file(), chunk);
    for (Page page; walker.peek(work, page); walker.advance(work, page)) addPage(page);
    return true;
  }

  ChunkReaders& readers_;
  Span window_;
  uint64_t bucketSize_;
  std::vector<MapSegment> segments_;
};

}  // namespace

std::vector<PaintedLeaf> paint(Work& work, Tree& tree, const Source& source, const std::string& space, Span window) {
  std::vector<PaintedLeaf> leaves;
  const Chain chain = tree.rootOf(work, space);
  if (window.overlaps(chain.back()->span)) paintNode(work, *chain.back(), source, window, leaves);
  return leaves;
}

std::vector<MapSegment> mapOf(Work& work, Tree& tree, ChunkReaders& readers, Span window, uint32_t buckets) {
  const File& file = readers.file();
  MapBuilder map(readers, window, buckets);
  map.add({.path = "magic", .label = "magic", .span = {0, file.dataSpan().start}, .category = ColourCategory::Frame});
  if (file.readable()) {
    map.addRegions(work, tree.layout());
  } else {
    map.addUnplaced(work);
  }
  for (const NodePtr& node : tailNodes(file)) map.add(*node);
  return map.finish();
}

}  // namespace underlay
