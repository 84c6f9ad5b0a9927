#include "analysis/diff/compare.hpp"
#include "api/operations.hpp"
#include "api/sizes.hpp"

namespace underlay {
namespace {

Profile profileFor(Work& work, LoadedFile& open, const Json& params) {
  const FooterTotals& totals = totalsOf(work, open);
  const PageSplit* split = pageSplitFor(work, open, params);
  return profileOf(open.file, totals, split != nullptr ? split->sizes() : totals.sizes(), split != nullptr);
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

Json comparisonOf(const Profile& a, const Profile& b) {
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

class Diff {
 public:
  Diff(Work& /*work*/, FileState& session, const Json& params)
      : params_(params), file_(session.readable()), other_(session.engine, params.at("other").get<FileId>()) {}

  Json operator()(Work& work) {
    LoadedFile& other = other_.require().readable();
    if (!profile_) {
      profile_ = profileFor(work, file_, params_);
      work.cost.reset();
    }
    return comparisonOf(*profile_, profileFor(work, other, params_));
  }

 private:
  const Json& params_;
  LoadedFile& file_;
  FileUse other_;
  std::optional<Profile> profile_;
};

}  // namespace

Operations diffOperations() {
  static constexpr Operation kDiffOperations[] = {{"diff", resumable<Diff>}};
  return kDiffOperations;
}

}  // namespace underlay
