#include "support/same_answer.hpp"

namespace underlay::testing {
namespace {

bool isChecksumMismatch(const Json& fault) { return fault.is_object() && fault["code"] == "checksum-mismatch"; }

/// Listing a page or its body reads only the header, so they are marked as failing their checksum only if the body is
/// cached. Opening the body always tests it.
void dropChecksumMarks(Json& nodes) {
  for (Json& node : nodes) {
    const std::string kind = node.value("kind", "");
    if (kind != "body" && !kind.ends_with("page")) continue;
    node.erase("tone");
    if (isChecksumMismatch(node.value("fault", Json()))) node.erase("fault");
  }
}

/// The map fetches nothing to draw pages, so it divides a chunk into them only if they or its OffsetIndex are cached.
/// It also shows which bytes have been read.
Json chunksOfMap(const Json& map) {
  Json chunks = Json::array();
  for (const Json& segment : map["segments"]) {
    const Json chunk = Json::array({segment["row_group"], segment["column"]});
    if (chunks.empty() || chunk != chunks.back()["chunk"])
      chunks.push_back({{"chunk", chunk}, {"start", segment["start"]}});
    chunks.back()["end"] = segment["end"];
  }
  return chunks;
}

/// A remote page is not fetched to fill its line of the table. It is decoded if it is cached, and otherwise the line
/// repeats what the metadata states.
void dropDecodedFigures(Json& pages) {
  for (Json& page : pages) {
    for (const char* key : {"rows", "nulls", "min", "max", "crc", "fault"}) page.erase(key);
  }
}

/// Leaves out what depends on the cache by design. No value of a row and no finding is among it.
void dropCacheDependence(const std::string& op, bool remote, Outcome& outcome) {
  if (!outcome.failure.is_null()) return;
  if (op == "map") outcome.result = chunksOfMap(outcome.result);
  if (op == "page_table" && remote) dropDecodedFigures(outcome.result["pages"]);
  if (op == "reveal" || op == "children") dropChecksumMarks(outcome.result["nodes"]);
  if (op != "tree" && op != "at") return;
  Json lines = outcome.lines();
  dropChecksumMarks(lines);
  for (Json& line : lines) {
    if (line.contains("nodes")) dropChecksumMarks(line["nodes"]);
  }
  outcome.bulk = dump(lines);
  if (op == "tree") std::erase_if(outcome.faults, isChecksumMismatch);
}

/// Where two texts first differ, with a little before it and more after.
std::string firstDifference(std::string_view plain, std::string_view hostile) {
  const auto at = static_cast<size_t>(std::ranges::mismatch(plain, hostile).in1 - plain.begin());
  const size_t from = at - std::min<size_t>(at, 150);
  return "\n  plain:   " + std::string(plain.substr(from, 400)) +
         "\n  hostile: " + std::string(hostile.substr(from, 400));
}

}  // namespace

void requireSameAnswer(const std::string& op, const Json& params, bool remote, Outcome plain, Outcome hostile) {
  if (plain == hostile) return;
  dropCacheDependence(op, remote, plain);
  dropCacheDependence(op, remote, hostile);
  const auto compare = [&](const char* part, const auto& ours, const auto& theirs, const auto& text) {
    if (ours == theirs) return;
    throw std::runtime_error(op + " " + dump(params) + (remote ? ", remote," : "") +
                             " differs under a hostile host in its " + part + ":" +
                             firstDifference(text(ours), text(theirs)));
  };
  const auto jsonText = [](const auto& value) { return dump(Json(value)); };
  compare("failure", plain.failure, hostile.failure, jsonText);
  compare("result", plain.result, hostile.result, jsonText);
  compare("output", plain.bulk, hostile.bulk, std::identity());
  compare("faults", plain.faults, hostile.faults, jsonText);
  compare("warnings", plain.warnings, hostile.warnings, jsonText);
}

}  // namespace underlay::testing
