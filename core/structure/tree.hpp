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

  Layout& layout() { return layout_; }
  /// Ends at the nearest ancestor when there is no such node.
  Chain toward(std::string_view path);
  /// Throws the misuse "unknown-path".
  Chain find(std::string_view path);
  /// To the innermost node of `space` (empty for the file) that holds all of `span`.
  Chain around(const std::string& space, Span span);
  /// To the outermost node of a space.
  Chain rootOf(const std::string& space);
  /// The bytes of the file in which a span of any space is stored.
  Span storedSpan(const std::string& space, Span span);
  Explanation explain(const Chain& chain);

 private:
  void resolve(Link& link);
  void explainReference(CellAddress cell, Explanation& out);

  ChunkReaders& readers_;
  Layout layout_;
  NodePtr root_;
};

}  // namespace underlay
