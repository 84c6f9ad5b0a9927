#include "structure/node.hpp"

#include <charconv>

#include "text/format.hpp"

namespace underlay {
namespace {

class FixedChildren final : public Children {
 public:
  FixedChildren(std::string space, std::vector<NodePtr> nodes) : space_(std::move(space)), nodes_(std::move(nodes)) {}

  uint64_t count(Work& /*work*/) override { return nodes_.size(); }
  NodePtr make(Work& /*work*/, uint64_t index) override { return index < nodes_.size() ? nodes_[index] : nullptr; }
  std::optional<uint64_t> indexAt(Work& /*work*/, uint64_t offset) override {
    for (size_t at = 0; at < nodes_.size(); ++at) {
      if (nodes_[at]->space == space_ && nodes_[at]->span.contains(offset)) return at;
    }
    return std::nullopt;
  }
  std::optional<uint64_t> indexToward(Work& /*work*/, std::string_view path) override {
    for (size_t at = 0; at < nodes_.size(); ++at) {
      if (nodes_[at]->leadsTo(path)) return at;
    }
    return std::nullopt;
  }

 private:
  std::string space_;
  std::vector<NodePtr> nodes_;
};

}  // namespace

Children* Node::children(Work& work) {
  if (!opened && open) opened = open(work);
  return opened.get();
}

NodePtr Node::child(Work& work, uint64_t childIndex) {
  Children* all = children(work);
  if (all == nullptr) return nullptr;
  for (const NodePtr& known : all->recent) {
    if (known && known->index == childIndex) return known;
  }
  NodePtr made = all->make(work, childIndex);
  if (!made) return nullptr;
  made->index = childIndex;
  if (made->space == space) made->span = made->span.clippedTo(span);
  if (made->open) {
    std::shift_right(all->recent.begin(), all->recent.end(), 1);
    all->recent[0] = made;
  }
  return made;
}

NodePtr Node::childAt(Work& work, uint64_t offset) {
  const std::optional<uint64_t> found = children(work) != nullptr ? opened->indexAt(work, offset) : std::nullopt;
  return found ? child(work, *found) : nullptr;
}

NodePtr Node::childToward(Work& work, std::string_view target) {
  const std::optional<uint64_t> found = children(work) != nullptr ? opened->indexToward(work, target) : std::nullopt;
  return found ? child(work, *found) : nullptr;
}

bool Node::leadsTo(std::string_view target) const {
  return paths::isWithin(target, path) || (!alias.empty() && paths::isWithin(target, alias));
}

std::shared_ptr<Children> tiled(const Node& parent, std::vector<NodePtr> nodes) {
  std::vector<NodePtr> tiles;
  uint64_t covered = parent.span.start;
  bool anyInSpace = false;
  for (NodePtr& node : nodes) {
    if (node->space == parent.space) {
      node->span = node->span.clippedTo({covered, parent.span.end});
      if (node->span.start > covered) tiles.push_back(unclaimedIn(parent, {covered, node->span.start}));
      covered = node->span.end;
      anyInSpace = true;
    }
    tiles.push_back(std::move(node));
  }
  if (anyInSpace && covered < parent.span.end) tiles.push_back(unclaimedIn(parent, {covered, parent.span.end}));
  return std::make_shared<FixedChildren>(parent.space, std::move(tiles));
}

NodePtr childOf(const Node& parent, std::string_view segment, Span span, std::string_view meaning) {
  std::string kind(segment.substr(0, segment.find_first_of("/~")));
  std::string label(segment);
  std::ranges::replace(label, '_', ' ');
  std::ranges::replace(label, '/', ' ');
  return std::make_shared<Node>(
      Node{.path = parent.path.empty() ? std::string(segment) : format("{}/{}", parent.path, segment),
           .kind = std::move(kind),
           .label = std::move(label),
           .span = span,
           .category = parent.category,
           .space = parent.space,
           .meaning = meaning,
           .chunk = parent.chunk});
}

NodePtr unclaimedIn(const Node& parent, Span span) {
  NodePtr node = childOf(parent, format("unclaimed/{}", span.start), span,
                         "Nothing refers to these bytes, and readers pass over them. They may be padding.");
  node->label = "unclaimed";
  node->category = ColourCategory::Unclaimed;
  return node;
}

NodePtr damagedIn(const Node& parent, Span span, Fault fault) {
  NodePtr node = childOf(parent, "damaged", span, "Decoding stopped here, so these bytes cannot be explained.");
  node->category = ColourCategory::Damaged;
  node->summary = fault.message;
  node->fault = std::make_shared<const Fault>(placed(std::move(fault), node->path, node->space));
  return node;
}

Node outlineOf(const Node& node) {
  return {.path = node.path,
          .kind = node.kind,
          .label = {},
          .span = node.span,
          .category = node.category,
          .space = node.space,
          .chunk = node.chunk};
}

std::optional<std::string_view> pathBelow(std::string_view path, std::string_view parent) {
  return takeSegment(path, parent) && !path.empty() ? std::optional(path) : std::nullopt;
}

bool takeSegment(std::string_view& path, std::string_view segment) {
  if (!paths::isWithin(path, segment)) return false;
  path.remove_prefix(std::min(segment.size() + 1, path.size()));
  return true;
}

std::optional<uint64_t> takeOrdinal(std::string_view& path) {
  uint64_t ordinal = 0;
  if (std::from_chars(path.data(), path.data() + path.size(), ordinal).ec != std::errc()) return std::nullopt;
  path.remove_prefix(std::min(path.find('/'), path.size() - 1) + 1);
  return ordinal;
}

}  // namespace underlay
