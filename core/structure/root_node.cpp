#include "structure/file_nodes.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

using Kind = Region::Kind;

/// The region that a path lies in. Paths name regions by what they are, whichever run holds them.
std::optional<uint32_t> regionToward(Work& work, const File& file, Layout& layout, std::string_view path) {
  const std::vector<Region>& regions = layout.regions(work);
  if (takeSegment(path, "gap")) {
    const uint32_t found = layout.regionAt(work, takeOrdinal(path).value_or(UINT64_MAX));
    return found < regions.size() ? std::optional(found) : std::nullopt;
  }
  Kind kind = Kind::Chunk;
  if (takeSegment(path, "column_index"))
    kind = Kind::ColumnIndex;
  else if (takeSegment(path, "offset_index"))
    kind = Kind::OffsetIndex;
  else if (takeSegment(path, "bloom_filter"))
    kind = Kind::BloomFilter;
  else if (!takeSegment(path, "row_group"))
    return std::nullopt;
  const std::optional<uint64_t> rowGroup = takeOrdinal(path);
  if (kind == Kind::Chunk) takeSegment(path, "column");
  const std::optional<uint64_t> column = takeOrdinal(path);
  if (!rowGroup || !column || *rowGroup >= file.rowGroups().size() || *column >= file.rowGroups()[*rowGroup].chunkCount)
    return std::nullopt;
  const Chunk chunk = file.chunk({static_cast<uint32_t>(*rowGroup), static_cast<uint32_t>(*column)});
  const std::array starts{chunk.span.start, chunk.columnIndex.value_or(Span{}).start,
                          chunk.offsetIndex.value_or(Span{}).start, chunk.bloomOffset.value_or(0)};
  // It is the region at its own offset, unless an earlier one that overlaps it has pushed it on.
  for (uint32_t at = layout.regionAt(work, starts[static_cast<size_t>(kind)]); at < regions.size(); ++at) {
    if (regions[at].chunk == chunk.id && regions[at].kind == kind) return at;
  }
  return std::nullopt;
}

class RunChildren final : public Children {
 public:
  RunChildren(ChunkReaders& readers, Layout& layout, Layout::Run run) : readers_(readers), layout_(layout), run_(run) {}

  uint64_t count(Work& /*work*/) override { return run_.end - run_.first; }
  NodePtr make(Work& work, uint64_t index) override {
    return index < count(work) ? regionNode(readers_, layout_.regions(work)[run_.first + index]) : nullptr;
  }
  std::optional<uint64_t> indexAt(Work& work, uint64_t offset) override {
    return layout_.regionAt(work, offset) - run_.first;
  }
  std::optional<uint64_t> indexToward(Work& work, std::string_view path) override {
    const std::optional<uint32_t> region = regionToward(work, readers_.file(), layout_, path);
    return region && *region >= run_.first ? std::optional<uint64_t>(*region - run_.first) : std::nullopt;
  }

 private:
  ChunkReaders& readers_;
  Layout& layout_;
  Layout::Run run_;
};

std::string pathOfRun(const Region& first, const Layout::Run& run) {
  if (first.kind >= Kind::InlineMetadata) return first.path();
  const std::string path = first.kind == Kind::Chunk         ? format("row_group/{}", first.chunk.rowGroup)
                           : first.kind == Kind::BloomFilter ? "bloom_filters"
                                                             : "page_index";
  return run.repeat == 0 ? path : format("{}~{}", path, run.repeat + 1);
}

NodePtr runNode(Work& work, ChunkReaders& readers, Layout& layout, const Layout::Run& run) {
  const Region& first = layout.regions(work)[run.first];
  if (first.kind >= Kind::InlineMetadata) return regionNode(readers, first);
  NodePtr node = childOf({}, pathOfRun(first, run), {first.span.start, layout.regions(work)[run.end - 1].span.end});
  if (run.repeat > 0) node->label = node->label.substr(0, node->label.find('~')) + ", continued";
  node->open = [&readers, &layout, run](Work& /*work*/) { return std::make_shared<RunChildren>(readers, layout, run); };
  if (first.kind == Kind::Chunk) {
    const RowGroup& group = readers.file().rowGroups()[first.chunk.rowGroup];
    node->summary = plural(group.numRows, "row");
    node->meaning =
        "A run of rows, stored column by column. It is the unit that readers skip by statistics and share between "
        "threads.";
    node->explain = [&group, ordinal = first.chunk.rowGroup](Work& /*work*/, Explanation& out) {
      if (group.numRows > 0)
        out.facts.emplace_back(
            "Rows", format("{} to {}", grouped(group.firstRow), grouped(group.firstRow + group.numRows - 1)));
      out.links.push_back({"Its entry in the footer", paths::rowGroupInFooter(ordinal)});
    };
  } else if (first.kind == Kind::BloomFilter) {
    node->category = ColourCategory::Bloom;
    node->label[0] = 'B';
    node->summary = plural(run.end - run.first, "filter");
    node->meaning =
        "Each tells a reader that a value is certainly not in a chunk, which bounds cannot do for unsorted values.";
  } else {
    node->category = ColourCategory::Index;
    node->summary = plural(run.end - run.first, "index", "indexes");
    node->meaning =
        "The bounds and places of pages, kept apart from the footer so that only selective readers pay for them.";
  }
  return node;
}

/// The opening magic, the runs of regions, and the tail. Counting the runs decodes every chunk's metadata, so a node of
/// the tail can also be had without that, at an index from kUncountedIndex on.
class RootChildren final : public Children {
 public:
  RootChildren(ChunkReaders& readers, Layout& layout)
      : readers_(readers),
        layout_(layout),
        file_(readers.file()),
        placed_(file_.readable()),
        head_(file_.dataSpan().start > 0 ? 1 : 0),
        tail_(tailNodes(file_)) {}

  uint64_t count(Work& work) override { return firstOfTail(work) + tail_.size(); }

  NodePtr make(Work& work, uint64_t index) override {
    if (index < head_)
      return magicNode("magic",
                       work.require(file_.source(), {0, file_.dataSpan().start}, Phase::Footer, "the opening magic"));
    const uint64_t tailStart = index >= kUncountedIndex ? kUncountedIndex : firstOfTail(work);
    if (index < tailStart)
      return placed_ ? runNode(work, readers_, layout_, layout_.runs(work)[index - head_]) : unplacedNode(file_);
    return index - tailStart < tail_.size() ? tail_[index - tailStart] : nullptr;
  }

  std::optional<uint64_t> indexAt(Work& work, uint64_t offset) override {
    if (offset < file_.dataSpan().start) return 0;
    if (offset < file_.dataSpan().end) return placed_ ? indexOfRegion(work, layout_.regionAt(work, offset)) : head_;
    return inTail(work, [&](const Node& node) { return node.span.contains(offset); });
  }

  std::optional<uint64_t> indexToward(Work& work, std::string_view path) override {
    if (path == "magic") return 0;
    if (const auto found = inTail(work, [&](const Node& node) { return node.leadsTo(path); })) return found;
    if (!placed_)
      return firstOfTail(work) > head_ && make(work, head_)->leadsTo(path) ? std::optional(head_) : std::nullopt;
    if (const std::optional<uint32_t> region = regionToward(work, file_, layout_, path))
      return indexOfRegion(work, *region);
    for (uint64_t at = 0; at < layout_.runs(work).size(); ++at) {
      const Layout::Run& run = layout_.runs(work)[at];
      if (paths::isWithin(path, pathOfRun(layout_.regions(work)[run.first], run))) return head_ + at;
    }
    return std::nullopt;
  }

 private:
  uint64_t firstOfTail(Work& work) const {
    if (placed_) return head_ + layout_.runs(work).size();
    return head_ + (file_.dataSpan().empty() ? 0 : 1);
  }

  uint64_t indexOfRegion(Work& work, uint32_t region) {
    return head_ +
           (std::ranges::upper_bound(layout_.runs(work), region, {}, &Layout::Run::end) - layout_.runs(work).begin());
  }

  std::optional<uint64_t> inTail(Work& work, const std::function<bool(const Node&)>& matches) const {
    for (size_t at = 0; at < tail_.size(); ++at) {
      if (matches(*tail_[at])) return (placed_ && !layout_.known() ? kUncountedIndex : firstOfTail(work)) + at;
    }
    return std::nullopt;
  }

  ChunkReaders& readers_;
  Layout& layout_;
  const File& file_;
  bool placed_;
  uint64_t head_;

  std::vector<NodePtr> tail_;
};

}  // namespace

NodePtr rootNode(ChunkReaders& readers, Layout& layout) {
  NodePtr root =
      childOf({.category = ColourCategory::Frame}, "", {0, readers.file().source().size},
              "A Parquet file is its data, in row groups, followed by a footer that says where everything is.");
  root->kind = root->label = "file";
  root->open = [&readers, &layout](Work& /*work*/) { return std::make_shared<RootChildren>(readers, layout); };
  return root;
}

}  // namespace underlay
