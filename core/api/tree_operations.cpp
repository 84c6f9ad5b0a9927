#include <set>

#include "api/node_json.hpp"
#include "api/operations.hpp"
#include "structure/file_map.hpp"
#include "structure/file_nodes.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

constexpr uint64_t kMaxBytes = 1 << 20;
constexpr uint64_t kMaxPainted = 64 << 10;
constexpr uint64_t kMaxChildren = 10'000;

/// As people type one: with spaces or slashes around it.
std::string pathParam(const Json& params) {
  std::string path = params.at("path").get<std::string>();
  path.erase(0, path.find_first_not_of(" /"));
  return path.erase(path.find_last_not_of(" /") + 1);
}

std::string spaceParam(const Json& params) {
  return spaceFromJson(optionalParam<std::string>(params, "space").value_or(""));
}

Span spanParam(const Json& params, uint64_t longest) {
  const uint64_t start = countParam(params, "start");
  return Span{start, countParam(params, "end")}.clippedTo({start, start + std::min(longest, UINT64_MAX - start)});
}

/// Passes on each fault met in the tree once: damage as a fault, and what we merely cannot open as a warning.
class FaultReporter {
 public:
  /// The host has the file's own fault already, from opening it.
  explicit FaultReporter(const File& file) {
    if (file.fault()) seen_.insert(keyOf(*file.fault()));
  }

  void report(const Node& node, Work& work) {
    if (node.fault) report(*node.fault, work);
    if (node.opened && node.opened->fault) report(*node.opened->fault, work);
  }

 private:
  static const std::string& keyOf(const Fault& fault) {
    return fault.kind == FaultKind::Damaged ? fault.message : fault.code;
  }

  void report(const Fault& fault, Work& work) {
    constexpr size_t kRemembered = 10'000;
    if (seen_.size() > kRemembered) seen_.clear();
    if (!seen_.insert(keyOf(fault)).second) return;
    fault.kind == FaultKind::Damaged ? work.faults.push_back(fault) : work.warnings.push_back(fault.message);
  }

  std::set<std::string> seen_;
};

class ChildrenLister {
 public:
  ChildrenLister(ReaderState& session, const Json& params)
      : chain_(session.opened().tree.find(pathParam(params))), window_(windowParam(params)) {}

  Json operator()(Work& /*work*/) {
    Node& parent = *chain_.back();
    while (nodes_.size() < std::min(window_.size(), kMaxChildren)) {
      const NodePtr child = parent.child(window_.start + nodes_.size());
      if (!child) break;
      nodes_.push_back(nodeJson(*child, chain_.size()));
    }
    Children* children = parent.children();
    return object({{"total", children != nullptr ? children->count() : 0},
                   {"complete", children == nullptr || children->complete()},
                   {"nodes", std::move(nodes_)},
                   {"fault", children != nullptr ? children->fault : std::nullopt}});
  }

 private:
  Chain chain_;
  Span window_;
  Json nodes_ = Json::array();
};

Json reveal(ReaderState& session, const Json& params) {
  Tree& tree = session.opened().tree;
  // The page needs the index of every node.
  tree.find("").back()->children()->count();
  if (params.contains("path")) return object({{"nodes", chainJson(tree.toward(pathParam(params)))}});
  const uint64_t offset = countParam(params, "offset");
  return object({{"nodes", chainJson(tree.around(spaceParam(params), {offset, offset + 1}))}});
}

Json explain(ReaderState& session, const Json& params) {
  LoadedFile& open = session.opened();
  const Chain chain = open.tree.find(pathParam(params));
  const Explanation explanation = open.tree.explain(chain);
  Json json = object({{"meaning", explanation.meaning},
                      {"readings", Json::array()},
                      {"facts", Json::array()},
                      {"links", Json::array()},
                      {"cell", nullptr},
                      {"chunk", nullptr},
                      {"fault", explanation.fault}});
  for (const Reading& reading : explanation.readings) {
    Json fields = Json::array();
    for (const auto& [bits, meaning] : reading.fields) fields.push_back(object({{"bits", bits}, {"meaning", meaning}}));
    json["readings"].push_back(object({{"start", reading.span.start},
                                       {"end", reading.span.end},
                                       {"label", reading.label},
                                       {"hex", reading.hex},
                                       {"fields", fields},
                                       {"text", reading.text}}));
  }
  for (const auto& [label, fact] : explanation.facts)
    json["facts"].push_back(object({{"label", label}, {"text", fact}}));
  for (const Link& link : explanation.links) {
    Json& added = json["links"].emplace_back(object({{"label", link.label}, {"path", link.path}}));
    if (link.span) (added["span"] = *link.span)["space"] = spaceToJson(link.space);
  }
  if (const auto& cell = explanation.cell)
    json["cell"] = object(
        {{"row", cell->row}, {"column", cell->column}, {"field", open.file.schema().column(cell->column).field}});
  if (const auto& chunk = chain.back()->chunk; chunk && chunk->column < open.file.schema().columns().size()) {
    json["chunk"] = object({{"row_group", chunk->rowGroup}, {"column", chunk->column}});
  }
  return json;
}

Json bytes(ReaderState& session, const Json& params) {
  const std::string space = spaceParam(params);
  ByteCache& source = session.source;
  const Span wanted = spanParam(params, kMaxBytes);
  const CachedBytes cached = space.empty()
                                 ? source.require(wanted.clippedTo({0, source.size()}), Phase::Data, "bytes to show")
                                 : session.opened().tree.rootOf(space).back()->loadSpace();
  source.work().output = asText(cached.at(wanted.clippedTo(cached.span())));
  return object({{"size", space.empty() ? source.size() : cached.bytes.size()}});
}

Json paintLeaves(ReaderState& session, const Json& params) {
  Json leaves = Json::array();
  for (const auto& [span, category] :
       paint(session.opened().tree, session.source, spaceParam(params), spanParam(params, kMaxPainted))) {
    leaves.emplace_back(span)["tone"] = nameOf(category);
  }
  return object({{"leaves", std::move(leaves)}});
}

Json map(ReaderState& session, const Json& params) {
  const Span window = spanParam(params, UINT64_MAX).clippedTo({0, session.source.size()});
  const auto buckets = static_cast<uint32_t>(countParam(params, "buckets", 1 << 16));
  Json segments = Json::array();
  for (const MapSegment& segment : mapOf(session.opened().tree, session.opened().readers, window, buckets)) {
    segments.push_back(object({{"start", segment.span.start},
                               {"end", segment.span.end},
                               {"tone", nameOf(segment.category)},
                               {"label", segment.label},
                               {"path", segment.path},
                               {"row_group", segment.chunk ? Json(segment.chunk->rowGroup) : Json()},
                               {"column", segment.chunk ? Json(segment.chunk->column) : Json()}}));
  }
  return object({{"segments", std::move(segments)}, {"read", session.source.everRead().within(window)}});
}

class TreeLister {
 public:
  TreeLister(ReaderState& session, const Json& params)
      : chain_(session.opened().tree.find(pathParam(params))),
        top_(chain_.size()),
        fileSpaceOnly_(params.value("file_space", false)),
        deepest_(optionalParam<uint32_t>(params, "depth").value_or(UINT32_MAX)),
        size_(session.source.size()),
        reporter_(session.opened().file) {
    writeNodeLine(session.source.work(), *chain_.back(), top_ - 1);
    const bool readsAll = deepest_ == UINT32_MAX && chain_.back()->space.empty();
    if (readsAll) session.source.work().cost = {"Listing every node", chain_.back()->span.size()};
  }

  Json operator()(Work& work) {
    while (chain_.size() >= top_) {
      Node& parent = *chain_.back();
      const NodePtr child = chain_.size() - top_ < deepest_ ? parent.child(next_) : nullptr;
      if (!child) {
        reporter_.report(parent, work);
        next_ = parent.index + 1;
        // Nothing comes back here, so what it has decoded need not stay.
        if (chain_.size() > top_) parent.opened.reset();
        chain_.pop_back();
      } else if (fileSpaceOnly_ && !child->space.empty()) {
        ++next_;
      } else {
        writeNodeLine(work, *child, chain_.size());
        chain_.push_back(child);
        next_ = 0;
        if (child->space.empty()) reached_ = child->span.start;
        work.checkpoint("Listing nodes", reached_, size_);
      }
    }
    return Json::object();
  }

 private:
  Chain chain_;
  size_t top_;
  bool fileSpaceOnly_;
  uint32_t deepest_;
  uint64_t size_;
  uint64_t next_ = 0;
  uint64_t reached_ = 0;
  FaultReporter reporter_;
};

class OffsetLister {
 public:
  OffsetLister(ReaderState& session, const Json& params)
      : open_(session.opened()), offsets_(params.at("offsets").get<std::vector<uint64_t>>()), reporter_(open_.file) {}

  Json operator()(Work& work) {
    for (; next_ < offsets_.size(); ++next_) {
      const Chain chain = open_.tree.around("", {offsets_[next_], offsets_[next_] + 1});
      for (const NodePtr& node : chain) reporter_.report(*node, work);
      writeLine(work, object({{"offset", offsets_[next_]}, {"nodes", chainJson(chain)}}));
    }
    return Json::object();
  }

 private:
  LoadedFile& open_;
  std::vector<uint64_t> offsets_;
  size_t next_ = 0;
  FaultReporter reporter_;
};

constexpr Operation kTreeOperations[] = {
    {"children", resumable<ChildrenLister>}, {"reveal", stateless<reveal>},
    {"explain", stateless<explain>},         {"bytes", stateless<bytes>},
    {"paint", stateless<paintLeaves>},       {"map", stateless<map>},
    {"tree", resumable<TreeLister>},         {"at", resumable<OffsetLister>},
};

}  // namespace

Operations treeOperations() { return kTreeOperations; }

}  // namespace underlay
