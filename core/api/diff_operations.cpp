#include "analysis/diff/compare.hpp"
#include "api/operations.hpp"
#include "api/sizes.hpp"

namespace underlay {
namespace {

// A profile travels as JSON that only the core reads, so it is made of arrays: a wide file's stays small.
constexpr uint64_t ColumnProfile::* kColumnNumbers[] = {
    &ColumnProfile::values,          &ColumnProfile::chunks,
    &ColumnProfile::dataPages,       &ColumnProfile::stored,
    &ColumnProfile::uncompressed,    &ColumnProfile::codecs,
    &ColumnProfile::encodings,       &ColumnProfile::fellBack,
    &ColumnProfile::statisticsBytes, &ColumnProfile::pagesBeforeFallback,
};

Json packTraits(const std::vector<Trait>& traits) {
  Json json = Json::array();
  for (const Trait& trait : traits) {
    for (const std::string* word : {&trait.code, &trait.label, &trait.value}) json.emplace_back(*word);
  }
  return json;
}

std::vector<Trait> unpackTraits(const Json& json) {
  std::vector<Trait> traits;
  const auto word = [&](size_t at) { return json.at(at).get<std::string>(); };
  for (size_t at = 0; at < json.size(); at += 3) traits.push_back({word(at), word(at + 1), word(at + 2)});
  return traits;
}

Json packParts(const PartBytes& parts) {
  Json json;
  for (const uint64_t bytes : parts) json.emplace_back(bytes);
  return json;
}

PartBytes unpackParts(const Json& json) {
  PartBytes parts{};
  for (size_t at = 0; at < parts.size(); ++at) parts[at] = json.at(at).get<uint64_t>();
  return parts;
}

Profile unpack(const Json& json) {
  Profile profile{json.at("size").get<uint64_t>(),
                  json.at("row_groups").get<uint64_t>(),
                  json.at("split").get<bool>(),
                  unpackTraits(json.at("traits")),
                  unpackTraits(json.at("metadata")),
                  unpackParts(json.at("parts")),
                  {}};
  for (const Json& packed : json.at("columns")) {
    ColumnProfile& column = profile.columns.emplace_back();
    size_t at = 0;
    column.name = packed.at(at++).get<std::string>();
    column.type = packed.at(at++).get<std::string>();
    column.traits = unpackTraits(packed.at(at++));
    column.parts = unpackParts(packed.at(at++));
    for (const auto number : kColumnNumbers) column.*number = packed.at(at++).get<uint64_t>();
  }
  return profile;
}

Json profile(ReaderState& session, const Json& params) {
  LoadedFile& open = session.readable();
  const FooterTotals& totals = totalsOf(open);
  const PageSplit* split = pageSplitFor(open, params);
  const Profile profile =
      profileOf(open.file, totals, split != nullptr ? split->sizes() : totals.sizes(), split != nullptr);
  Json json;
  json["size"] = profile.size;
  json["row_groups"] = profile.rowGroups;
  json["split"] = profile.split;
  json["traits"] = packTraits(profile.traits);
  json["metadata"] = packTraits(profile.metadata);
  json["parts"] = packParts(profile.parts);
  Json& columns = json["columns"] = Json::array();
  for (const ColumnProfile& column : profile.columns) {
    Json& packed = columns.emplace_back();
    packed.emplace_back(column.name);
    packed.emplace_back(column.type);
    packed.push_back(packTraits(column.traits));
    packed.push_back(packParts(column.parts));
    for (const auto number : kColumnNumbers) packed.emplace_back(column.*number);
  }
  return json;
}

Json pairingsOf(const std::vector<Pairing>& pairings) {
  Json list = Json::array();
  for (const Pairing& pairing : pairings) {
    Json& json = list.emplace_back();
    json["code"] = pairing.code;
    json["message"] = pairing.message();
    json["column"] = pairing.column;
    json["label"] = pairing.label;
    json["a"] = pairing.a;
    json["b"] = pairing.b;
  }
  return list;
}

void putSides(Json& json, uint64_t a, uint64_t b) {
  json["a"] = a;
  json["b"] = b;
  json["delta"] = static_cast<int64_t>(b - a);
}

Json sizeChangeOf(const SizeChange& change) {
  Json json;
  json["code"] = "size";
  json["message"] = change.message();
  json["column"] = change.column;
  json["column_index"] = change.index;
  putSides(json, change.a, change.b);
  json["cause"] = change.cause.empty() ? Json() : Json(change.cause);
  for (const PartChange& part : change.parts) {
    Json& entry = json["parts"].emplace_back();
    entry["part"] = codeOf(part.part);
    entry["label"] = labelOf(part.part);
    putSides(entry, part.a, part.b);
  }
  return json;
}

Json diff(ReaderState& /*session*/, const Json& params) {
  const Profile a = unpack(params.at("a"));
  const Profile b = unpack(params.at("b"));
  const Differences comparison = compare(a, b);
  Json result;
  putSides(result["size"], a.size, b.size);
  result["file"] = pairingsOf(comparison.file);
  result["schema"] = pairingsOf(comparison.schema);
  result["storage"] = pairingsOf(comparison.storage);
  Json& sizes = result["sizes"] = Json::array();
  for (const SizeChange& change : comparison.sizes) sizes.push_back(sizeChangeOf(change));
  return result;
}

}  // namespace

Operations diffOperations() {
  static constexpr Operation kDiffOperations[] = {{"profile", stateless<profile>}, {"diff", stateless<diff>}};
  return kDiffOperations;
}

}  // namespace underlay
