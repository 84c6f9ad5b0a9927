#include "api/operation.hpp"
#include "api/translate.hpp"
#include "bytes/quantity.hpp"
#include "protocol/tree.hpp"
#include "structure/file_map.hpp"
#include "structure/file_nodes.hpp"
#include "structure/tree_walk.hpp"

namespace underlay {
namespace {

constexpr uint64_t kMaxBytes = 8 << 20;
constexpr uint64_t kMaxPainted = 64 << 10;
constexpr uint64_t kMaxChildren = 10'000;
/// From the root, this reaches the column chunks and the footer's fields, and so reads no page.
constexpr uint64_t kDefaultDepth = 2;

/// As people type one: with spaces or slashes around it.
std::string tidiedPath(std::string path) {
  path.erase(0, path.find_first_not_of(" /"));
  return path.erase(path.find_last_not_of(" /") + 1);
}

Span atMost(Span span, uint64_t longest) {
  return span.clippedTo({span.start, span.start + std::min(longest, UINT64_MAX - span.start)});
}

protocol::TreeNode treeNode(const Node& node, size_t depth) {
  protocol::TreeNode made{.path = node.path,
                          .kind = node.kind,
                          .depth = depth,
                          .space = spaceName(node.space),
                          .span = node.span,
                          .label = node.label,
                          .summary = node.summary,
                          .tone = node.category,
                          .leaf = !node.open};
  if (!node.value.empty()) made.value = json::Raw{node.value};
  if (node.index < kUncountedIndex) made.index = node.index;
  if (node.fault) made.fault = translate(*node.fault);
  return made;
}

std::vector<protocol::TreeNode> treeNodes(const Chain& chain) {
  std::vector<protocol::TreeNode> nodes;
  for (const NodePtr& node : chain) nodes.push_back(treeNode(*node, nodes.size()));
  return nodes;
}

class ChildrenJob {
 public:
  ChildrenJob(Call& call, const protocol::ChildrenParams& params)
      : chain_(call.file.opened().tree.find(call.work, tidiedPath(params.path))), window_(itemsIn(params.window)) {}

  protocol::ChildList operator()(Call& call) {
    Node& parent = *chain_.back();
    while (nodes_.size() < std::min(window_.size(), kMaxChildren)) {
      const NodePtr child = parent.child(call.work, window_.start + nodes_.size());
      if (!child) break;
      nodes_.push_back(treeNode(*child, chain_.size()));
    }
    Children* children = parent.children(call.work);
    if (children == nullptr) return {.complete = true};
    const uint64_t total = children->count(call.work);
    return {total, children->complete(), std::move(nodes_), translate(children->fault)};
  }

 private:
  Chain chain_;
  Span window_;
  std::vector<protocol::TreeNode> nodes_;
};

protocol::Ancestry reveal(Call& call, const protocol::RevealParams& params) {
  Tree& tree = call.file.opened().tree;
  // The page needs the index of every node.
  tree.find(call.work, "").back()->children(call.work)->count(call.work);
  if (params.path) return {treeNodes(tree.toward(call.work, tidiedPath(*params.path)))};
  if (!params.offset) throwMisuse("bad-request", "give a path or an offset");
  return {treeNodes(tree.around(call.work, spaceNamed(params.space), {*params.offset, *params.offset + 1}))};
}

protocol::Explanation explain(Call& call, const protocol::ExplainParams& params) {
  LoadedFile& open = call.file.opened();
  const Chain chain = open.tree.find(call.work, tidiedPath(params.path));
  const Span selected = atMost({params.start.value_or(0), params.end.value_or(0)}, UINT64_MAX);
  const Explanation explanation = open.tree.explain(call.work, chain, selected);
  protocol::Explanation made{.meaning = explanation.meaning, .fault = translate(explanation.fault)};
  for (const Reading& reading : explanation.readings) {
    made.readings.push_back({.span = reading.span, .label = reading.label, .hex = reading.hex, .text = reading.text});
    for (const auto& [bits, meaning] : reading.fields) made.readings.back().fields.push_back({bits, meaning});
  }
  for (const auto& [label, fact] : explanation.facts) made.facts.push_back({label, fact});
  for (const Link& link : explanation.links) {
    made.links.push_back({.label = link.label, .path = link.path});
    if (link.span) made.links.back().span = protocol::SpaceSpan{*link.span, spaceName(link.space)};
  }
  if (const auto& cells = explanation.cells) {
    made.cell = {.row = cells->firstRow,
                 .column = cells->column,
                 .field = open.file.schema().column(cells->column).field,
                 .last_row = cells->lastRow,
                 .rows = cells->rows};
  }
  if (const auto& chunk = chain.back()->chunk; chunk && chunk->column < open.file.schema().columns().size())
    made.chunk = {chunk->rowGroup, chunk->column};
  return made;
}

protocol::SpaceSize bytes(Call& call, const protocol::BytesParams& params) {
  const std::string space = spaceNamed(params.space);
  const Source& source = call.file.source();
  const Span requested = atMost(params.span, kMaxBytes);
  const CachedBytes cached =
      space.empty()
          ? call.work.require(source, requested.clippedTo({0, source.size}), Phase::Data, "bytes to show or copy")
          : call.file.opened().tree.rootOf(call.work, space).back()->loadSpace(call.work);
  call.work.output = asText(cached.at(requested.clippedTo(cached.span())));
  return {space.empty() ? source.size : cached.bytes.size()};
}

protocol::Leaves paintLeaves(Call& call, const protocol::BytesParams& params) {
  protocol::Leaves painted;
  for (const auto& [span, category] : paint(call.work, call.file.opened().tree, call.file.source(),
                                            spaceNamed(params.space), atMost(params.span, kMaxPainted)))
    painted.leaves.push_back({span, category});
  return painted;
}

protocol::FileMap map(Call& call, const protocol::MapParams& params) {
  LoadedFile& open = call.file.opened();
  const Span window = params.span.clippedTo({0, call.file.source().size});
  protocol::FileMap drawn;
  for (const MapSegment& segment : mapOf(call.work, open.tree, open.readers, window, params.buckets)) {
    drawn.segments.push_back({.span = segment.span,
                              .category = segment.category,
                              .label = segment.label,
                              .path = segment.path,
                              .row_group = segment.chunk.transform([](ChunkId id) { return id.rowGroup; }),
                              .column = segment.chunk.transform([](ChunkId id) { return id.column; })});
  }
  drawn.read = call.work.everRead(call.file.source()).within(window);
  return drawn;
}

class TreeJob {
 public:
  TreeJob(Call& call, const protocol::TreeParams& params)
      : walk_(call.file.opened().file, call.file.opened().tree.find(call.work, tidiedPath(params.path.value_or(""))),
              {.depth = depthOf(params), .fileSpaceOnly = params.space && params.space->text() == "file"}) {
    call.work.cost = walk_.cost();
  }

  protocol::Nothing operator()(Call& call, Lines<protocol::TreeNode> lines) {
    if (!std::exchange(begun_, true)) lines.add(treeNode(walk_.node(), walk_.depth()));
    while (walk_.next(call.work)) {
      lines.add(treeNode(walk_.node(), walk_.depth()));
      walk_.checkpoint(call.work);
    }
    return {};
  }

 private:
  static uint32_t depthOf(const protocol::TreeParams& params) {
    const uint64_t* depth = params.depth ? std::get_if<uint64_t>(&*params.depth) : &kDefaultDepth;
    return depth == nullptr || *depth > UINT32_MAX ? UINT32_MAX : static_cast<uint32_t>(*depth);
  }

  TreeWalk walk_;
  bool begun_ = false;
};

class AtJob {
 public:
  AtJob(Call& call, const protocol::AtParams& params) : reporter_(call.file.opened().file) {
    for (const protocol::Amount& offset : params.offsets)
      offsets_.push_back(parseOffset(textOf(offset), call.file.source().size));
  }

  protocol::Nothing operator()(Call& call, Lines<protocol::ByteLine> lines) {
    for (; next_ < offsets_.size(); ++next_) {
      const Chain chain = call.file.opened().tree.around(call.work, "", {offsets_[next_], offsets_[next_] + 1});
      for (const NodePtr& node : chain) reporter_.report(call.work, *node);
      lines.add({offsets_[next_], treeNodes(chain)});
    }
    return {};
  }

 private:
  std::vector<uint64_t> offsets_;
  size_t next_ = 0;
  FaultReporter reporter_;
};

}  // namespace

BeginJob findTreeOperation(std::string_view name) {
  static constexpr protocol::TreeOperations kTable{
      .children = Resumable<ChildrenJob>(),
      .reveal = Stateless<reveal>(),
      .explain = Stateless<explain>(),
      .bytes = Stateless<bytes>(),
      .paint = Stateless<paintLeaves>(),
      .map = Stateless<map>(),
      .tree = Resumable<TreeJob>(),
      .at = Resumable<AtJob>(),
  };
  return findIn(kTable, name);
}

}  // namespace underlay
