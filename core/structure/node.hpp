#pragma once

#include <array>
#include <functional>

#include "format/paths.hpp"
#include "job/work.hpp"

namespace underlay {

/// What sort of bytes a node holds, for the page's palette.
enum class ColourCategory : uint8_t {
  Frame,
  Footer,
  Index,
  Bloom,
  Header,
  Dictionary,
  Levels,
  Data,
  Encrypted,
  Unclaimed,
  Damaged
};

/// One line of arithmetic about some of a node's bytes.
struct Reading {
  struct BitField {
    std::string bits;
    std::string meaning;
  };

  Span span;
  std::string label;
  std::string hex;
  std::string text;
  std::vector<BitField> fields = {};
};

struct Link {
  std::string label;
  /// Empty until Tree::explain has found what lies at `span`.
  std::string path;
  /// Set when the link means some bytes of `space` rather than a whole node.
  std::optional<Span> span = {};
  std::string space = {};
  /// For an offset in the footer: the chunk whose bytes it is likely to mean.
  std::optional<ChunkId> chunk = {};
};

/// The cells that some bytes belong to. Packed values share a byte, and a run stands for many values.
struct Cells {
  uint32_t column = 0;
  uint64_t firstRow = 0;
  uint64_t lastRow = 0;
  /// Each of the rows, unless the bytes hold more than a few values. Rows that are null lie between those that store
  /// one.
  std::vector<uint64_t> rows = {};
};

struct Explanation {
  /// The bytes of the node that were asked about: all of them, or those that are selected.
  Span selected;
  std::string meaning;
  std::vector<Reading> readings;
  std::vector<std::pair<std::string, std::string>> facts;
  std::vector<Link> links;
  std::optional<Cells> cells;
  std::optional<Fault> fault;
};

class Children;

/// A range of bytes and what it is. Nodes are made on demand and thrown away; their paths last.
struct Node {
  std::string path;
  std::string kind;
  std::string label;
  Span span;
  ColourCategory category = ColourCategory::Data;
  /// Empty for the file.
  std::string space = {};
  std::string summary = {};
  /// JSON; empty when it has none.
  std::string value = {};
  std::string_view meaning = {};
  std::optional<ChunkId> chunk = {};
  std::shared_ptr<const Fault> fault = {};
  /// Paths below it may begin with this instead of with its own: an encrypted module leads to its plaintext's path.
  std::string alias = {};
  /// Opening it reads all of its bytes.
  bool costly = false;
  /// Unset for a leaf. Like the two after it, it may throw Missing or Pause, and is then called again.
  std::function<std::shared_ptr<Children>(Work&)> open = {};
  std::function<void(Work&, Explanation&)> explain = {};
  /// Set on the outermost node of an address space. It may throw a Fault.
  std::function<CachedBytes(Work&)> loadSpace = {};

  /// Set by the parent.
  uint64_t index = 0;
  std::shared_ptr<Children> opened = {};

  /// Null for a leaf.
  Children* children(Work& work) [[clang::lifetimebound]];
  /// These give null when there is no such child. A child's span is clipped to this node's.
  std::shared_ptr<Node> child(Work& work, uint64_t childIndex);
  std::shared_ptr<Node> childAt(Work& work, uint64_t offset);
  std::shared_ptr<Node> childToward(Work& work, std::string_view target);
  bool leadsTo(std::string_view target) const;
};

using NodePtr = std::shared_ptr<Node>;

/// A node's children, by index. Those in its own space tile the span that it had before any clipping.
class Children {
 public:
  virtual ~Children() = default;

  /// So far, unless complete().
  virtual uint64_t count(Work& work) = 0;
  virtual bool complete() { return true; }
  virtual NodePtr make(Work& work, uint64_t index) = 0;
  /// The child in the parent's space that holds an offset.
  virtual std::optional<uint64_t> indexAt(Work& work, uint64_t offset) = 0;
  /// The child that is, or leads to, the node with this path.
  virtual std::optional<uint64_t> indexToward(Work& work, std::string_view path) = 0;

  /// Found on looking inside, such as a wrong checksum.
  std::optional<Fault> fault;
  /// Keeps what the latest children have decoded.
  std::array<NodePtr, 3> recent;
};

/// A few children, made at once. Those in the parent's space come in order; bytes between them become nodes too.
std::shared_ptr<Children> tiled(const Node& parent, std::vector<NodePtr> nodes);

/// Takes the space, colour category and chunk of its parent, and is labelled by its kind.
NodePtr childOf(const Node& parent, std::string_view segment, Span span, std::string_view meaning = {});
NodePtr unclaimedIn(const Node& parent, Span span);
NodePtr damagedIn(const Node& parent, Span span, Fault fault);
/// The parent without what it has opened, for a closure to keep.
Node outlineOf(const Node& node);

/// What follows `parent` and a slash in a path, if the path lies below it.
std::optional<std::string_view> pathBelow(std::string_view path, std::string_view parent);
/// Takes a first segment, and its slash, off a path.
bool takeSegment(std::string_view& path, std::string_view segment);
std::optional<uint64_t> takeOrdinal(std::string_view& path);

}  // namespace underlay
