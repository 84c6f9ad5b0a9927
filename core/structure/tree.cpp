#include "structure/tree.hpp"

#include "bytes/utf8.hpp"
#include "structure/file_nodes.hpp"
#include "text/format.hpp"
#include "values/file_reference.hpp"
#include "values/row_reader.hpp"

namespace underlay {

Tree::Tree(ChunkReaders& readers) : readers_(readers), layout_(readers), root_(rootNode(readers, layout_)) {}

Chain Tree::toward(Work& work, std::string_view path) {
  Chain chain{root_};
  while (chain.back()->path != path) {
    NodePtr next = chain.back()->childToward(work, path);
    if (!next) break;
    chain.push_back(std::move(next));
  }
  return chain;
}

Chain Tree::find(Work& work, std::string_view path) {
  Chain chain = toward(work, path);
  Node& nearest = *chain.back();
  if (nearest.path == path) return chain;
  if (nearest.opened && nearest.opened->fault) throw Fault(*nearest.opened->fault);
  std::string examples;
  for (uint64_t at = 0; at < 4; ++at) {
    if (const NodePtr child = nearest.child(work, at)) examples += (at > 0 ? ", " : "") + child->path;
  }
  const std::string place = nearest.path.empty() ? "the file" : nearest.path;
  throwMisuse("unknown-path", format("there is no node '{}'; {}", shortened(utf8(asBytes(path)), 200),
                                     examples.empty() ? place + " has no children"
                                                      : format("the first in {} are {}", place, examples)));
}

Chain Tree::rootOf(Work& work, const std::string& space) {
  Chain chain = find(work, space);
  if (space.empty()) return chain;
  NodePtr first = chain.back()->child(work, 0);
  if (!first || first->space != space) {
    const Children* children = chain.back()->children(work);
    if (children != nullptr && children->fault) throw Fault(*children->fault);
    throwMisuse("unknown-path", format("'{}' has no address space of its own", space));
  }
  chain.push_back(std::move(first));
  return chain;
}

Chain Tree::around(Work& work, const std::string& space, Span span) {
  Chain chain = rootOf(work, space);
  if (!chain.back()->span.contains(span.start)) {
    throwMisuse("bad-offset", format("offset {} is outside {}, which has {}", span.start,
                                     space.empty() ? "the file" : space, plural(chain.back()->span.size(), "byte")));
  }
  while (NodePtr next = chain.back()->childAt(work, span.start)) {
    if (!next->span.contains(span)) break;
    chain.push_back(std::move(next));
  }
  return chain;
}

Span Tree::storedSpan(Work& work, const std::string& space, Span span) {
  if (space.empty()) return span;
  const Chain chain = toward(work, space);
  return (*std::ranges::find_if(chain.rbegin(), chain.rend(), [](const NodePtr& node) { return node->space.empty(); }))
      ->span;
}

void Tree::place(Work& work, Fault& fault) {
  if (fault.span) return;
  const NodePtr node = toward(work, fault.path).back();
  fault.path = node->path;
  fault.space = node->space;
  fault.span = node->span;
}

void Tree::resolve(Work& work, Link& link) {
  const uint64_t offset = link.span->start;
  const std::optional<Region> stated =
      link.chunk && !layout_.known() ? layout_.statedRegionAt(*link.chunk, offset) : std::nullopt;
  NodePtr node = stated ? regionNode(readers_, *stated) : root_;
  // An offset means a page, an index or a filter, not the run that begins with it or the first field inside it.
  const auto holdsTargets = [](const Node& outer) {
    return outer.path.empty() || outer.kind == "row_group" || outer.kind == "column_chunk" ||
           outer.kind == "page_index" || outer.kind == "bloom_filters";
  };
  while (holdsTargets(*node)) {
    NodePtr inner = node->childAt(work, offset);
    if (!inner) break;
    node = std::move(inner);
  }
  link.path = node->path;
  link.label =
      format("{} {}, at {}", node->span.start == offset ? "Points at" : "Points into", node->label, grouped(offset));
  if (node->span.start == offset) link.span.reset();
}

/// A field of a FILE value means something only beside the others in its row.
void Tree::explainReference(Work& work, uint64_t row, uint32_t column, Explanation& out) {
  const File& file = readers_.file();
  const SchemaNode& group = *file.schema().column(column).parent;
  if (group.logical.kind != Logical::File || row >= file.numRows()) return;
  RowReader rows(readers_, {&group});
  rows.load(work, row);
  const RowShape& shape = rows.shapeOf(group);
  const std::optional<FileReference> reference =
      rows.cell(shape).fault ? std::nullopt : readFileReference(shape, rows.cursors());
  if (!reference) return;
  out.facts.emplace_back(format("The FILE in row {}", grouped(row)), reference->text);
  if (reference->here && reference->here->start < file.source().size) out.links.push_back({"", "", reference->here});
}

Explanation Tree::explain(Work& work, const Chain& chain, Span selected) {
  const Node& node = *chain.back();
  Explanation out{.selected = selected.overlaps(node.span) ? selected.clippedTo(node.span) : node.span,
                  .meaning = std::string(node.meaning)};
  if (node.explain) node.explain(work, out);
  if (out.cells && out.cells->firstRow == out.cells->lastRow)
    explainReference(work, out.cells->firstRow, out.cells->column, out);
  for (Link& link : out.links) {
    if (link.path.empty() && link.span) resolve(work, link);
  }
  if (node.fault) out.fault = *node.fault;
  // A wrong checksum, found on opening a body, means that anything inside it may be wrong.
  for (const NodePtr& outer : chain) {
    const Fault* fault = outer->opened && outer->opened->fault ? &*outer->opened->fault : nullptr;
    if (!out.fault && fault != nullptr && (outer == chain.back() || fault->code == "checksum-mismatch"))
      out.fault = *fault;
  }
  if (const auto outer = std::ranges::find_if(chain.rbegin(), chain.rend(),
                                              [&](const NodePtr& at) { return at->space != node.space; });
      outer != chain.rend()) {
    out.links.push_back({"Stored in", (*outer)->path});
  }
  return out;
}

}  // namespace underlay
