#include "api/node_json.hpp"
#include "api/operations.hpp"
#include "structure/file_map.hpp"
#include "structure/file_nodes.hpp"
#include "structure/tree_walk.hpp"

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

class ChildrenLister {
 public:
  ChildrenLister(Work& work, FileState& session, const Json& params)
      : chain_(session.opened().tree.find(work, pathParam(params))), window_(windowParam(params)) {}

  Json operator()(Work& work) {
    Node& parent = *chain_.back();
    while (nodes_.size() < std::min(window_.size(), kMaxChildren)) {
      const NodePtr child = parent.child(work, window_.start + nodes_.size());
      if (!child) break;
      nodes_.push_back(nodeJson(*child, chain_.size()));
    }
    Children* children = parent.children(work);
    return object({{"total", children != nullptr ? children->count(work) : 0},
                   {"complete", children == nullptr || children->complete()},
                   {"nodes", std::move(nodes_)},
                   {"fault", children != nullptr ? children->fault : std::nullopt}});
  }

 private:
  Chain chain_;
  Span window_;
  Json nodes_ = Json::array();
};

Json reveal(Work& work, FileState& session, const Json& params) {
  Tree& tree = session.opened().tree;
  // The page needs the index of every node.
  tree.find(work, "").back()->children(work)->count(work);
  if (params.contains("path")) return object({{"nodes", chainJson(tree.toward(work, pathParam(params)))}});
  const uint64_t offset = countParam(params, "offset");
  return object({{"nodes", chainJson(tree.around(work, spaceParam(params), {offset, offset + 1}))}});
}

Json explain(Work& work, FileState& session, const Json& params) {
  LoadedFile& open = session.opened();
  const Chain chain = open.tree.find(work, pathParam(params));
  const Explanation explanation =
      open.tree.explain(work, chain, params.contains("start") ? spanParam(params, UINT64_MAX) : Span{});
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
  if (const auto& cells = explanation.cells) {
    json["cell"] = object({{"row", cells->firstRow},
                           {"column", cells->column},
                           {"field", open.file.schema().column(cells->column).field},
                           {"last_row", cells->lastRow},
                           {"rows", cells->rows}});
  }
  if (const auto& chunk = chain.back()->chunk; chunk && chunk->column < open.file.schema().columns().size()) {
    json["chunk"] = object({{"row_group", chunk->rowGroup}, {"column", chunk->column}});
  }
  return json;
}

Json bytes(Work& work, FileState& session, const Json& params) {
  const std::string space = spaceParam(params);
  const Source& source = session.source;
  const Span requested = spanParam(params, kMaxBytes);
  const CachedBytes cached =
      space.empty() ? work.require(source, requested.clippedTo({0, source.size}), Phase::Data, "bytes to show")
                    : session.opened().tree.rootOf(work, space).back()->loadSpace(work);
  work.output = asText(cached.at(requested.clippedTo(cached.span())));
  return object({{"size", space.empty() ? source.size : cached.bytes.size()}});
}

Json paintLeaves(Work& work, FileState& session, const Json& params) {
  Json leaves = Json::array();
  for (const auto& [span, category] :
       paint(work, session.opened().tree, session.source, spaceParam(params), spanParam(params, kMaxPainted))) {
    leaves.emplace_back(span)["category"] = nameOf(category);
  }
  return object({{"leaves", std::move(leaves)}});
}

Json map(Work& work, FileState& session, const Json& params) {
  const Span window = spanParam(params, UINT64_MAX).clippedTo({0, session.source.size});
  const auto buckets = static_cast<uint32_t>(countParam(params, "buckets", 1 << 16));
  Json segments = Json::array();
  for (const MapSegment& segment : mapOf(work, session.opened().tree, session.opened().readers, window, buckets)) {
    segments.push_back(object({{"start", segment.span.start},
                               {"end", segment.span.end},
                               {"category", nameOf(segment.category)},
                               {"label", segment.label},
                               {"path", segment.path},
                               {"row_group", segment.chunk ? Json(segment.chunk->rowGroup) : Json()},
                               {"column", segment.chunk ? Json(segment.chunk->column) : Json()}}));
  }
  return object({{"segments", std::move(segments)}, {"read", work.everRead(session.source).within(window)}});
}

class TreeLister {
 public:
  TreeLister(Work& work, FileState& session, const Json& params)
      : walk_(session.opened().file, session.opened().tree.find(work, pathParam(params)),
              {.depth = optionalParam<uint32_t>(params, "depth").value_or(UINT32_MAX),
               .fileSpaceOnly = params.value("file_space", false)}) {
    writeNodeLine(work, walk_.node(), walk_.depth());
    work.cost = walk_.cost();
  }

  Json operator()(Work& work) {
    while (walk_.next(work)) {
      writeNodeLine(work, walk_.node(), walk_.depth());
      walk_.checkpoint(work);
    }
    return Json::object();
  }

 private:
  TreeWalk walk_;
};

class OffsetLister {
 public:
  OffsetLister(Work& /*work*/, FileState& session, const Json& params)
      : open_(session.opened()), offsets_(params.at("offsets").get<std::vector<uint64_t>>()), reporter_(open_.file) {}

  Json operator()(Work& work) {
    for (; next_ < offsets_.size(); ++next_) {
      const Chain chain = open_.tree.around(work, "", {offsets_[next_], offsets_[next_] + 1});
      for (const NodePtr& node : chain) reporter_.report(work, *node);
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
