#pragma once

#include "structure/layout.hpp"
#include "structure/node.hpp"

namespace underlay {

/// From the root to a node; a node's depth is its place here.
using Chain = std::vector<NodePtr>;

/// The lazy tree of a file's bytes: from a byte to its node, and from a path to its bytes.
/// Every method may throw Missing or Pause.
class Tree {
 public:
  explicit Tree(ChunkReaders& readers);
  Tree(const Tree&) = delete;
  Tree& operator=(const Tree&) = delete;

  Layout& layout() [[clang::lifetimebound]] { return layout_; }
  /// Ends at the nearest ancestor when there is no such node.
  Chain toward(Work& work, std::string_view path);
  /// Throws the misuse "unknown-path".
  Chain find(Work& work, std::string_view path);
  /// To the innermost node of `space` (empty for the file) that holds all of `span`.
  Chain around(Work& work, const std::string& space, Span span);
  /// To the outermost node of a space.
  Chain rootOf(Work& work, const std::string& space);
  /// The bytes of the file in which a span of any space is stored.
  Span storedSpan(Work& work, const std::string& space, Span span);
  /// `selected` narrows the cells to those with bits in these bytes, if it overlaps the node.
  Explanation explain(Work& work, const Chain& chain, Span selected = {});
  /// Gives a fault that has no span the bytes of its node, or of the nearest ancestor that exists.
  void place(Work& work, Fault& fault);

 private:
  void resolve(Work& work, Link& link);
  void explainReference(Work& work, uint64_t row, uint32_t column, Explanation& out);

  ChunkReaders& readers_;
  Layout layout_;
  NodePtr root_;
};

}  // namespace underlay
