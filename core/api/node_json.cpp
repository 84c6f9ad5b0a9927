#include "api/node_json.hpp"

#include "json/string.hpp"
#include "structure/file_nodes.hpp"

namespace underlay {

namespace {

/// A tree can have millions of nodes and a node's value is JSON already, so this writes text rather than building a
/// Json.
void appendNode(std::string& out, const Node& node, size_t depth) {
  const auto string = [&](std::string_view key, std::string_view value) {
    appendJsonString(out += key, asBytes(value));
  };
  const auto number = [&](std::string_view key, uint64_t value) { (out += key) += std::to_string(value); };
  string(R"({"path":)", node.path);
  string(R"(,"kind":)", node.kind);
  number(R"(,"depth":)", depth);
  string(R"(,"space":)", spaceToJson(node.space));
  number(R"(,"start":)", node.span.start);
  number(R"(,"end":)", node.span.end);
  if (!node.value.empty()) (out += R"(,"value":)") += node.value;
  string(R"(,"label":)", node.label);
  string(R"(,"summary":)", node.summary);
  string(R"(,"tone":)", nameOf(node.category));
  if (node.index < kUncountedIndex) number(R"(,"index":)", node.index);
  if (node.fault) (out += R"(,"fault":)") += dump(*node.fault);
  out += node.open ? R"(,"leaf":false})" : R"(,"leaf":true})";
}

}  // namespace

const char* nameOf(ColourCategory category) {
  constexpr std::array kNames{"frame",  "footer", "index",     "bloom",     "header", "dictionary",
                              "levels", "data",   "encrypted", "unclaimed", "damaged"};
  return kNames[static_cast<size_t>(category)];
}

void writeNodeLine(Work& work, const Node& node, size_t depth) {
  appendNode(work.output, node, depth);
  work.output += '\n';
}

Json nodeJson(const Node& node, size_t depth) {
  std::string json;
  appendNode(json, node, depth);
  return Json::parse(json);
}

Json chainJson(const Chain& chain) {
  Json nodes = Json::array();
  for (const NodePtr& node : chain) nodes.push_back(nodeJson(*node, nodes.size()));
  return nodes;
}

}  // namespace underlay
